// Maker's moves on the page are those of `snaky play`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertSameGame, longestReplies, seeded, showGame } from "./games.js";
import {
  CERTIFICATE,
  PAPER,
  clickCell,
  explore,
  follow,
  press,
  published,
  rowsOf,
  scratch,
  snaky,
  visit,
  written,
} from "./harness.js";

/**
 * Compares the longest game, and two games for each seed: one of Random, and one that leaves it halfway
 * for any cells. Returns how many of the seeded games differ.
 */
async function compareGames(input, seeds) {
  const games = new Set();
  const replay = async (page, button) => {
    await page.evaluate((ids) => ids.forEach((id) => document.getElementById(id).click()), [button, "last"]);
    const { won, breaker } = await assertSameGame(page, input);
    assert.ok(won);
    return breaker;
  };
  await visit(explore(...input), async (page) => {
    const side = parseInt(await page.textContent("#square-option"));
    await page.evaluate(`void (Math.random = (${seeded})(0))`);
    for (let seed = 0; seed < seeds; seed++) {
      const [replies, random] = [await replay(page, "random"), seeded(seed)];
      const anywhere = Array.from({ length: 20 }, () => [0, 0].map(() => Math.floor(random() * side)));
      await showGame(page, [...replies.slice(0, replies.length >> 1), ...anywhere]);
      games.add(`${replies}`).add(`${(await assertSameGame(page, input)).breaker}`);
    }
    assert.deepEqual(await replay(page, "longest"), longestReplies(input));
  });
  return games.size;
}

test("40 seeded games and the longest game", async () => {
  assert.equal(await compareGames([CERTIFICATE], 20), 40);
});

test("the paper's longest game, by clicking", async () => {
  await visit(explore(PAPER), async (page) => {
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
  await visit(explore(PAPER), async (page) => {
    await press(page, "#terms summary");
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
        /\(8,\s8\).*Maker owns that already, so this move is a replacement/,
      );
      await press(page, "#restart");
    }
  });
});

test("every format", async () => {
  const parts = ["snaky-35.txt", "snaky-35-opening.txt"].map((name) => readFileSync(published(name)));
  const community = join(scratch, "community.txt");
  snaky("convert", PAPER, "--to", "cards-txt-v1", "-o", community);
  for (const file of [published("snaky-25.txt"), written("35.txt", Buffer.concat(parts)), community]) {
    assert.equal(await compareGames([file], 1), 2);
  }
});

test("guards turn a reply to a later child, and count in the table", async () => {
  const input = [written("guarded.txt", "2 11 1:011 :1222 1:111 1:211\n"), "--shape", "domino"];
  await visit(explore(...input), async (page) => {
    for (const [reply, answer] of Object.entries({ "0,2": "2,1", "2,2": "1,2", "1,2": "0,1" })) {
      await showGame(page, [reply]);
      assert.equal(`${(await assertSameGame(page, input)).maker[1]}`, answer);
    }
    await follow(page, "#cards");
    assert.deepEqual(
      (await rowsOf(page, "table-rows")).map((row) => row.slice(4).map(Number)),
      snaky("table", ...input).rows.map((row) => [row.placements, row.remaining]),
    );
    assert.equal(await page.locator("#card-children .guards").count(), 1);
    assert.ok(await page.isVisible("#guards-note"));
  });
});

test("other shapes, down to one that is won before any reply", async () => {
  assert.equal(await compareGames(["@L5"], 1), 2);
  await compareGames([written("domino.txt", "2 11 0:001 1:011\n"), "--shape", "domino"], 1);
  const monomino = written("monomino.txt", "snaky-cards-txt-v1 2 2 0 0 0 0\n1 0 0 0 1 0 0 -1 0\n");
  assert.equal(await compareGames([monomino, "--shape", "monomino"], 1), 1);
});
