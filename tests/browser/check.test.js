// The page hands over the exact certificate, with commands that work, and keeps users' text as text.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { test } from "node:test";
import { assertSameGame, showGame } from "./games.js";
import {
  CERTIFICATE,
  explore,
  follow,
  program,
  repository,
  scratch,
  snaky,
  visit,
  written,
} from "./harness.js";

const DOMINO = "2 11 0:001 1:011";

/** Downloads the certificate into an empty folder, checks what the page's `snaky` commands do there, and returns the bytes. */
async function checkAsTold(page) {
  await follow(page, "#check");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  const cwd = mkdtempSync(join(scratch, "download-"));
  await download.saveAs(join(cwd, download.suggestedFilename()));
  const bytes = readFileSync(join(cwd, download.suggestedFilename()));
  assert.equal(await page.textContent("#sha256"), createHash("sha256").update(bytes).digest("hex"));
  const env = { PATH: dirname(program) + delimiter + process.env.PATH };
  const [convert, lean] = (await page.textContent("#lean-command pre")).split("\n");
  const run = (command) => execFileSync("sh", ["-c", command], { cwd, env, stdio: "pipe", encoding: "utf8" });
  const promised = (await page.textContent("#verify-output")).replace("…", "");
  assert.equal(run(await page.textContent("#verify-command pre")).slice(0, promised.length), promised);
  run(convert);
  assert.deepEqual(
    (await page.textContent("#lean-output")).match(/(?<=^')\w+/gm),
    readFileSync(join(cwd, lean.split(" ")[1]), "utf8").match(/(?<=^#print axioms )\w+/gm),
  );
  return bytes;
}

test("the claim, the hash, the download and the commands", () =>
  visit(explore(CERTIFICATE), async (page) => {
    const { sha256, height, board } = snaky("verify", CERTIFICATE);
    await checkAsTold(page);
    assert.equal(await page.textContent("#sha256"), sha256);
    assert.match(
      await page.innerText("#claim"),
      new RegExp(`×\\s${Math.max(...board)} cells.*within ${height} moves`, "s"),
    );
  }));

test("from a position, the commands print what the page says", async () => {
  const file = join(scratch, "from-a-position.txt");
  for (const position of [
    "--board=5 --maker-stones=2,2",
    "--to-move=breaker",
    "--maker-stones=0,0;1,0;2,0",
  ]) {
    const flags = ["--shape=I3", ...position.split(" ")];
    snaky("prove", ...flags, "--max-moves=3", "--threads=1", "-o", file);
    await visit(explore(file, ...flags), checkAsTold);
  }
});

test("with several shapes, each is drawn, each wins, and the commands name them all", async () => {
  const cards =
    "7 20 4:302 (10 3:110 (00 4:622 1:220))\n8 02 4:220 (12 3:712 (01 3:001 3:402))\n" +
    "9 11 7 7:100 7:220 7:302 8 8:220 8:302 8:622\n";
  const input = [written("mixed.txt", cards), "--shape", "L4", "--shape", "..#/.#./#.."];
  await visit(explore(...input), async (page) => {
    assert.equal(await page.title(), "Maker builds one of the shapes in 5 moves");
    assert.equal(await page.locator("#play-view .intro .shape").count(), 2);
    for (const [size, replies] of Object.entries({ 3: ["0,1", "0,0"], 4: ["0,1", "0,2", "2,1"] })) {
      await showGame(page, replies);
      await assertSameGame(page, input);
      assert.equal(await page.locator("#board .winning").count(), Number(size));
    }
    await checkAsTold(page);
  });
});

test("the way to get snaky is the README's, and the Lean is the manual's", () =>
  visit(explore("@L5"), async (page) => {
    const manual = (name) => readFileSync(join(repository, name), "utf8");
    assert.ok(manual("README.md").includes(await page.textContent("#cargo-command pre")));
    assert.ok(manual("docs/lean.md").includes(`Only ${await page.textContent("#lean-version")} is tested`));
  }));

test("markup in a file name stays text, and a comment stays out", async () => {
  const name = `<!--<script> {{data}} "$x" <img src=x onerror=console.log(1)>.txt`;
  const text = `# </script><script>console.log("escaped")</script><!-- {{script}}\n${DOMINO}\n`;
  await visit(explore(written(name, text), "--shape", "domino"), async (page) => {
    assert.equal((await checkAsTold(page)).toString(), `\n${DOMINO}\n`);
    assert.match(await page.textContent("#file-facts"), /Comments.*Left out/);
    assert.ok((await page.textContent("#file-facts dd")).startsWith(name));
    assert.equal(await page.locator("script, img").count(), 2);
  });
});

test("a file saved another way keeps its bytes and its source lines", async () => {
  const savings = [
    Buffer.from(`\ufeff\r\n\r\n${DOMINO}\r\n`, "utf16le"),
    Buffer.from(`\ufeff\r\n\r\n${DOMINO}  \r\n`),
    Buffer.from(`\r\r${DOMINO}`),
  ];
  for (const bytes of savings) {
    await visit(explore(written(`saved-${bytes.length}.txt`, bytes), "--shape", "domino"), async (page) => {
      await follow(page, "#cards");
      assert.ok((await page.textContent("#card-source")).startsWith(`${DOMINO}Line 3 `));
      assert.deepEqual(await checkAsTold(page), bytes);
    });
  }
});
