// The view that hands over the certificate, and the commands that check it.

import { data, fileBytes } from "./proof/data.js";
import { byId, copyFrom, factList, fill, html } from "./parts/dom.js";
import { counted } from "./proof/words.js";

/** @type {(...lines: string[]) => HTMLElement[]} */
function commandBlock(...lines) {
  const button = html("button", {}, "Copy");
  button.addEventListener("click", () => copyFrom(button, lines.join("\n")));
  // A line breaks between flags, and within one only if that is longer than the line.
  const words = lines.map((line) =>
    line
      .split(/ (?=--?[a-z])/)
      .flatMap((flag) => [" ", html("span", {}, flag)])
      .slice(1),
  );
  return [html("pre", {}, ...words.flatMap((line) => ["\n", ...line]).slice(1)), button];
}

/** How the output of `snaky verify` begins when it passes. @type {(file: string) => string} */
function verifyOutput(file) {
  const { maker, breaker } = data.position;
  if (data.fault) return `${file}: rejected: ${data.fault.message} …`;
  return `${file}: ${maker.length || breaker.length ? "holds" : "verified"}: Maker ${data.height ? "builds" : "owns"} …`;
}

/** All that Lean prints when it passes. */
function leanOutput() {
  const { pinned, exact, board, holes } = data.position;
  const own = holes ? "cells" : exact && board === "plane" ? "plane" : "board";
  const places = data.strong || own !== "board" ? [own] : ["plane", own];
  const axioms = data.height ? "propext, Classical.choice, Quot.sound" : "propext, Quot.sound";
  return places
    .map(
      (place) =>
        `'${data.strong ? "strong_" : ""}wins_on_the_${place}${pinned ? "_from_the_position" : ""}' depends on axioms: [${axioms}]`,
    )
    .join("\n");
}

export function showCheck() {
  const { file, figures, position, target } = data;
  // A name that needs no quoting in any shell, and that no browser changes when it saves the file.
  const saveAs = `${
    file.name
      .replace(/\.[^.]*$/, "")
      .replace(/[^\w-]+/g, "-")
      .replace(/^-+|-+$/g, "") || "certificate"
  }.txt`;
  const input = saveAs + target.flags;
  const size = `${counted(figures.cards, "card")}, ${counted(figures.combinations, "combination")}`;
  const facts = {
    File: `${file.name} (${counted(fileBytes.length, "byte")}, in the ${file.format} format)`,
    ...(file.about && { Origin: file.about }),
    ...(file.commentsLeftOut && { Comments: "Left out, so the author's copy has another SHA-256" }),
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
  fill("verify-output", verifyOutput(saveAs));
  // Lean takes strong cards only with Maker to move.
  byId("lean-part").hidden = Boolean(data.fault) || (data.strong && position.toMove === "breaker");
  fill("lean-output", leanOutput());
  fill("cargo-command", ...commandBlock("cargo install --locked --path ."));
  fill("pip-command", ...commandBlock("pip install ./python"));
  fill(
    "lean-command",
    ...commandBlock(
      `snaky convert ${input}${position.exact ? position.flags : ""} --to lean -o Snaky.lean`,
      "lean Snaky.lean",
    ),
  );
}
