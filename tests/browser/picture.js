// Remakes the README's picture, docs/page.png, from a position in the longest game.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { CERTIFICATE, explore, launch, repository, rowsOf, visit } from "./harness.js";

const path = join(repository, "docs/page.png");
const browser = await launch();

async function photograph(page) {
  await page.click("#longest");
  await page.click("#last");
  // From the middle of the game, where there are stones to see, the move with the most children.
  const moves = (await rowsOf(page, "moves")).map(([move, , killed]) => ({
    move: Number(move),
    children: Number(killed.split(" of ")[1]),
  }));
  const middle = moves.slice(Math.floor(moves.length * 0.35), Math.ceil(moves.length * 0.65));
  const { move } = middle.reduce((best, other) => (other.children > best.children ? other : best));
  await page.dispatchEvent(`#moves tr:nth-child(${move})`, "click");
  await page.mouse.move(0, 0);
  await page.screenshot({ path });
}

await visit(browser, explore(CERTIFICATE), photograph);
await browser.close();
console.log(`${path}: ${statSync(path).size} bytes`);
assert.ok(statSync(path).size < 200_000, "the picture should stay under 200 KB");
