// The page hands over the exact certificate, with commands that work, and keeps users' text as text.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { after, test } from "node:test";
import { CERTIFICATE, explore, follow, launch, program, scratch, snaky, visit } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const DOMINO = "2 11 0:001 1:011";

/** Downloads the certificate into an empty folder, runs the page's `snaky` commands there, and returns the bytes. */
async function checkAsTold(page) {
  await follow(page, "#check");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  const cwd = mkdtempSync(join(scratch, "download-"));
  await download.saveAs(join(cwd, download.suggestedFilename()));
  const bytes = readFileSync(join(cwd, download.suggestedFilename()));
  assert.equal(await page.textContent("#sha256"), createHash("sha256").update(bytes).digest("hex"));
  const env = { PATH: dirname(program) + delimiter + process.env.PATH };
  const [convert, lean] = (await page.textContent("#lean-command pre")).split("\n");
  for (const command of [await page.textContent("#verify-command pre"), convert]) {
    execFileSync("sh", ["-c", command], { cwd, env, stdio: "pipe" });
  }
  assert.ok(existsSync(join(cwd, lean.split(" ")[1])));
  return bytes;
}

test("the claim, the hash, the download and the commands", () =>
  visit(browser, explore(CERTIFICATE), async (page) => {
    const { sha256, height, board } = snaky("verify", CERTIFICATE);
    await checkAsTold(page);
    assert.equal(await page.textContent("#sha256"), sha256);
    assert.match(
      await page.innerText("#claim"),
      new RegExp(`×\\s${Math.max(...board)} cells.*within ${height} moves`, "s"),
    );
  }));

test("markup in a file name or a comment stays text", async () => {
  const name = `<!--<script> {{data}} "$x" <img src=x onerror=console.log(1)>.txt`;
  const text = `# </script><script>console.log("escaped")</script><!-- {{script}}\n${DOMINO}\n`;
  writeFileSync(join(scratch, name), text);
  await visit(browser, explore(join(scratch, name), "--shape", "domino"), async (page) => {
    assert.equal((await checkAsTold(page)).toString(), text);
    assert.ok((await page.textContent("#file-facts dd")).startsWith(name));
    assert.equal(await page.locator("script, img").count(), 2);
  });
});

test("a file saved another way keeps its bytes and its source lines", async () => {
  const savings = [
    Buffer.from(`\ufeff# a comment\r\n\r\n${DOMINO}\r\n`, "utf16le"),
    Buffer.from(`\ufeff# a comment\r\n\r\n${DOMINO}  \r\n`),
    Buffer.from(`# a comment\r\r${DOMINO}`),
  ];
  for (const bytes of savings) {
    writeFileSync(join(scratch, "saved.txt"), bytes);
    await visit(browser, explore(join(scratch, "saved.txt"), "--shape", "domino"), async (page) => {
      assert.equal(await page.textContent("#why-source"), `Line 3${DOMINO}`);
      assert.deepEqual(await checkAsTold(page), bytes);
    });
  }
});
