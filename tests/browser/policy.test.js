// Maker's moves on the page are those of `snaky play`.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { assertSameGame, clickWholeGame, longestReplies, prepareGames } from "./games.js";
import { CERTIFICATE, clickCell, explore, launch, published, scratch, snaky, visit } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const PAPER = published("snaky-21.txt");

/** Clicks seeded games and replays the longest. Returns how many of the seeded games differ. */
async function compareGames(input, count) {
  const games = new Set();
  await visit(browser, explore(...input), async (page) => {
    await prepareGames(page);
    for (let seed = 0; seed < count; seed++) {
      const clicked = await clickWholeGame(page, seed, seed % 20 === 0);
      const game = await assertSameGame(page, input);
      assert.deepEqual([game.won, game.breaker], [true, clicked], `seed ${seed}`);
      games.add(`${game.breaker}`);
      await page.dispatchEvent("#restart", "click");
    }
    await page.click("#longest");
    await page.dispatchEvent("#last", "click");
    const longest = await assertSameGame(page, input);
    assert.deepEqual([longest.won, longest.breaker], [true, longestReplies(input)]);
  });
  return games.size;
}

function written(name, contents) {
  writeFileSync(join(scratch, name), contents);
  return join(scratch, name);
}

test("100 seeded games and the longest game", async () => {
  assert.ok((await compareGames([CERTIFICATE], 100)) >= 90);
});

test("the paper's longest game, by clicking", async () => {
  await visit(browser, explore(PAPER), async (page) => {
    for (const cell of longestReplies([PAPER])) await clickCell(page, cell);
    const { maker, won } = await assertSameGame(page, [PAPER]);
    assert.deepEqual([maker.length, won], [21, true]);
  });
});

test("the paper's games that need a replacement", async () => {
  const later = [
    [8, 9],
    [9, 6],
    [7, 7],
    [11, 6],
    [7, 6],
  ];
  const games = [
    ["plane", [0, 4], [0, 0]],
    ["plane", [0, 0], [-1, -1]],
    ["square", [0, 4], [0, 5]],
  ];
  await visit(browser, explore(PAPER), async (page) => {
    for (const [board, first, replacement] of games) {
      await page.selectOption("#board-kind", board);
      for (const cell of [first, ...later]) await clickCell(page, cell);
      const { maker, steps } = await assertSameGame(
        page,
        board === "plane" ? [PAPER, "--board", "plane"] : [PAPER],
      );
      assert.deepEqual([maker[6], steps[6].replacement], [replacement, true]);
      assert.match(
        await page.textContent("#why-words"),
        /already owns its pivot \(8,\s8\), so this move is a replacement/,
      );
      await page.click("#restart");
    }
  });
});

test("every format", async () => {
  const parts = ["snaky-35.txt", "snaky-35-opening.txt"].map((name) => readFileSync(published(name)));
  const community = join(scratch, "community.txt");
  snaky("convert", PAPER, "--to", "cards-txt-v1", "-o", community);
  for (const file of [published("snaky-25.txt"), written("35.txt", Buffer.concat(parts)), community]) {
    assert.equal(await compareGames([file], 2), 2);
  }
});

test("other shapes, down to one that is won before any reply", async () => {
  assert.equal(await compareGames(["@L5"], 2), 2);
  assert.equal(await compareGames([written("domino.txt", "2 11 0:001 1:011\n"), "--shape", "domino"], 1), 1);
  const monomino = written("monomino.txt", "snaky-cards-txt-v1 2 2 0 0 0 0\n1 0 0 0 1 0 0 -1 0\n");
  assert.equal(await compareGames([monomino, "--shape", "monomino"], 1), 1);
});
