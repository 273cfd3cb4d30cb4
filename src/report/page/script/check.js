// The view that hands over the certificate, and the commands that check it.

import { data, fileBytes } from "./proof/data.js";
import { byId, copyFrom, factList, fill, html } from "./parts/dom.js";
import { counted } from "./proof/words.js";

/** @type {(...lines: string[]) => HTMLElement[]} */
function commandBlock(...lines) {
  const button = html("button", {}, "Copy");
  button.addEventListener("click", () => copyFrom(button, lines.join("\n")));
  return [html("pre", {}, lines.join("\n")), button];
}

export function showCheck() {
  const { file, figures, position, shape } = data;
  // A name that needs no quoting in any shell, and that no browser changes when it saves the file.
  const saveAs = `${
    file.name
      .replace(/\.[^.]*$/, "")
      .replace(/[^\w-]+/g, "-")
      .replace(/^-+|-+$/g, "") || "certificate"
  }.txt`;
  const input = shape.argument === "snaky" ? saveAs : `${saveAs} --shape ${shape.argument}`;
  const size = `${counted(figures.cards, "card")}, ${counted(figures.combinations, "combination")}`;
  const facts = {
    File: `${file.name} (${counted(fileBytes.length, "byte")}, in the ${file.format} format)`,
    ...(file.about && { Origin: file.about }),
    Size: size,
    "SHA-256": html("code", { id: "sha256" }, file.sha256),
  };
  fill("file-facts", ...factList(facts));
  byId("download").setAttribute(
    "href",
    URL.createObjectURL(new Blob([fileBytes], { type: "application/octet-stream" })),
  );
  byId("download").setAttribute("download", saveAs);
  fill("download", `Download ${saveAs}`);
  const claim = `--max-moves ${data.height}${position.flags} --sha256 ${file.sha256}`;
  fill("verify-command", ...commandBlock(`snaky verify ${input} ${claim}`));
  fill(
    "lean-command",
    ...commandBlock(
      `snaky convert ${input}${position.pinned ? position.flags : ""} --to lean -o Snaky.lean`,
      "lean Snaky.lean",
    ),
  );
}
