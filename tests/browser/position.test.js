// A page that starts from a position plays as `snaky play` does with the same flags.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { played } from "./games.js";
import { clickCell, explore, marks, press, scratch, snaky, sorted, visit } from "./harness.js";

/** One player's stones: those that were given, and the others in the order of their numbers. */
async function stones(page, player) {
  const found = (await marks(page, `#board .${player}`)).sort((a, b) => a.label - b.label);
  const cells = (numbered) => found.filter(({ label }) => label > 0 === numbered).map(({ cell }) => cell);
  return [sorted(cells(false)), cells(true)];
}

/** Runs in the page: the most pixels by which a stone has the wrong size, or a column's number overlaps the next. */
function misdrawing() {
  const { a: scale } = document.getElementById("board").getScreenCTM();
  const errors = [...document.querySelectorAll("#board .stone .body")].map((body) =>
    Math.abs(body.getBoundingClientRect().width - body.getBBox().width * scale),
  );
  const [first, second] = [...document.querySelectorAll("#board .axes text")].map((label) =>
    label.getBoundingClientRect(),
  );
  return Math.max(...errors, first.right - second.left);
}

for (const [index, position] of [
  "--board=7x6 --maker-stones=3,3 --breaker-stones=0,0",
  "--maker-stones=-999990,999990;-999989,999990 --breaker-stones=-999991,999990",
  "--maker-stones=3,3 --to-move=breaker",
  "--maker-stones=0,0;1,0;2,0;3,0;0,1",
].entries()) {
  test(position, async () => {
    const [file, flags] = [join(scratch, `position-${index}.txt`), ["--shape=L5", ...position.split(" ")]];
    snaky("prove", ...flags, "--max-moves=8", "--threads=1", "-o", file);
    await visit(explore(file, ...flags), async (page) => {
      await press(page, "#heights");
      const replies = [];
      for (;;) {
        const game = played([file, ...flags], replies);
        assert.deepEqual(await stones(page, "maker"), [game.maker_stones, game.maker]);
        assert.deepEqual(await stones(page, "breaker"), [game.breaker_stones, game.breaker]);
        assert.equal((await page.textContent("#status")).includes("Maker wins"), game.won);
        if (game.won) break;
        if (game.maker_stones.length) await clickCell(page, game.maker_stones[0]);
        assert.match(await page.textContent("#notice"), /is taken/);
        await page.waitForSelector("#height-layer[aria-busy=false]");
        replies.push((await marks(page, "#board :is(.best, .heat[d=''] ~ .lost)"))[0].cell);
        await clickCell(page, replies.at(-1));
      }
      assert.ok((await page.evaluate(misdrawing)) < 0.1);
      await page.reload();
      assert.deepEqual((await stones(page, "breaker"))[1], replies);
      assert.match(await page.textContent("#verify-command"), /--maker-stones/);
      await press(page, "#longest");
      await press(page, "#last");
      assert.match(await page.textContent("#status"), /Maker wins/);
    });
  });
}
