// A page that starts from a position plays as `snaky play` does with the same flags.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { played } from "./games.js";
import { clickCell, explore, launch, marks, scratch, snaky, sorted, visit } from "./harness.js";

const browser = await launch();
after(() => browser.close());

/** One player's stones: those that were given, and the others in the order of their numbers. */
async function stones(page, player) {
  const found = (await marks(page, `#board .${player}`)).sort((a, b) => a.label - b.label);
  const cells = (numbered) => found.filter(({ label }) => label > 0 === numbered).map(({ cell }) => cell);
  return [sorted(cells(false)), cells(true)];
}

for (const [index, position] of [
  "--board=7x6 --maker-stones=3,3 --breaker-stones=0,0",
  "--maker-stones=-5000,7;-4999,7 --breaker-stones=-5001,7",
  "--maker-stones=3,3 --to-move=breaker",
  "--maker-stones=0,0;1,0;2,0;3,0;0,1",
].entries()) {
  test(position, async () => {
    const [file, flags] = [join(scratch, `position-${index}.txt`), ["--shape=L5", ...position.split(" ")]];
    snaky("prove", ...flags, "--max-moves=8", "--threads=1", "-o", file);
    await visit(browser, explore(file, ...flags), async (page) => {
      await page.check("#heights");
      const replies = [];
      for (;;) {
        const game = played([file, ...flags], replies);
        assert.deepEqual(await stones(page, "maker"), [game.maker_stones, game.maker]);
        assert.deepEqual(await stones(page, "breaker"), [game.breaker_stones, game.breaker]);
        assert.equal((await page.textContent("#status")).includes("Maker wins"), game.won);
        if (game.won) break;
        if (game.maker_stones.length) await clickCell(page, game.maker_stones[0]);
        assert.match(await page.textContent("#status"), /is taken/);
        const heights = await marks(page, "#board .height");
        replies.push(heights.reduce((best, mark) => (mark.label > best.label ? mark : best)).cell);
        await clickCell(page, replies.at(-1));
      }
      await page.reload();
      assert.deepEqual((await stones(page, "breaker"))[1], replies);
      assert.match(await page.textContent("#verify-command"), /--maker-stones/);
      await page.click("#longest");
      await page.dispatchEvent("#last", "click");
      assert.match(await page.textContent("#status"), /Maker wins/);
    });
  });
}
