// Pages for the strong game, for boards that are no square, and for files that prove nothing.

import assert from "node:assert/strict";
import { test } from "node:test";
import { played } from "./games.js";
import {
  PHONE,
  cellsOf,
  clickCell,
  explore,
  follow,
  marks,
  press,
  regionCells,
  snaky,
  sorted,
  visit,
  written,
} from "./harness.js";

const makersMoves = async (page) =>
  (await marks(page, "#board .maker"))
    .filter(({ label }) => label)
    .sort((a, b) => a.label - b.label)
    .map(({ cell }) => cell);

/** Builds the copy that the page marks as the nearest, and compares each answer with `snaky play`. Returns all that the page said. */
async function race(page, args, first) {
  const [replies, said] = [[first], []];
  for (;;) {
    await clickCell(page, replies.at(-1));
    const game = played(args, replies);
    assert.deepEqual(await makersMoves(page), game.maker);
    said.push(await page.textContent("#race"), await page.textContent("#why-plain"));
    if (game.over) return said.join(" ");
    const taken = [...game.maker, ...game.breaker, ...game.maker_stones, ...game.breaker_stones].map(String);
    const hasCopy = await page.locator("#board .rival").count();
    const cells = await regionCells(page, hasCopy ? "#board .rival" : "#board .envelope");
    replies.push(cells.find((cell) => !taken.includes(`${cell}`)));
  }
}

test("a visitor who races a strong proof sees their copy, and is told of Maker's blocks", async () => {
  const said = [];
  for (const first of [
    [2, 3],
    [0, 0],
    [4, 4],
  ])
    await visit(explore("@strong-L5"), async (page) => {
      assert.match(await page.textContent("h1"), /Maker builds L5 first in 9 moves/);
      assert.equal(await page.isVisible("#board-kind"), false);
      said.push(await race(page, ["@strong-L5"], first));
      assert.match(await page.textContent("#status"), /Maker wins/);
    });
  assert.match(said.join(" "), /Your nearest copy lacks 4 cells.*Your nearest copy lacks 3 cells/);
  assert.match(said.join(" "), /blocks a copy of yours/);
});

test("Maker's forced block is named as one", () => {
  const args = [
    written("block.txt", ""),
    "--shape=I3",
    "--game=strong",
    "--board=5",
    "--maker-stones=2,2",
    "--breaker-stones=0,1 1,1",
  ];
  snaky("prove", ...args.slice(1), "--max-moves=3", "--threads=1", "-o", args[0]);
  return visit(explore(...args), async (page) => {
    assert.match(await page.textContent("#why-plain"), /Maker had to block: you would have won at \(2,.1\)/);
    assert.ok(await page.isVisible("#given-key"));
    await follow(page, "#check");
    assert.match(await page.textContent("#verify-command"), /--game strong/);
    assert.match(await page.textContent("#lean-output"), /^'strong_wins_on_the_board_from_the_position'/);
    assert.match(await page.textContent("#claim-facts"), /Breaker's stones\(0,1\) \(1,1\)/);
  });
});

test("with Breaker to move in the strong game, each first stone gets the card that `play` takes", async () => {
  const args = [
    written("second.txt", ""),
    "--shape=L4",
    "--game=strong",
    "--board=7",
    "--maker-stones=3,3 3,4",
    "--breaker-stones=0,2",
    "--to-move=breaker",
  ];
  snaky("prove", ...args.slice(1), "--max-moves=5", "--threads=1", "-o", args[0]);
  for (const first of [
    [1, 2],
    [2, 3],
    [3, 2],
    [3, 5],
  ])
    await visit(explore(...args), (page) => race(page, args, first));
});

test("the page plays on the certificate's own board", async () => {
  await visit(explore("@smallest", "--board=12x13"), async (page) => {
    assert.equal(await page.textContent("#square-option"), "12 × 13 board");
    assert.match(await page.textContent("#claim"), /board of 12.×.13 cells/);
  });
  await visit(explore("@domino", "--board=###/#.#/###"), async (page) => {
    assert.deepEqual(await regionCells(page, "#board .holes"), [[1, 1]]);
    await clickCell(page, [1, 1]);
    assert.match(await page.textContent("#notice"), /off the board/);
    assert.match(await page.textContent("#lean-output"), /^'wins_on_the_cells'/);
  });
});

test("a file that is no proof says so, traces its required cell, and can be beaten", () =>
  visit(explore(written("damaged.txt", "2 11 1:011\n3 55 2 2:066\n"), "--shape=domino"), async (page) => {
    assert.match(await page.title(), /^This file is no proof/);
    assert.match(
      await page.textContent("#fault-cells"),
      /\(2,.1\) is required by card.3, which has it from card.2, where it starts/,
    );
    assert.doesNotMatch(await page.innerText("body"), /cannot be stopped|Maker needs/);
    await press(page, "#longest");
    await press(page, "#last");
    assert.match(await page.textContent("#status"), /You win/);
    await follow(page, "#check");
    assert.doesNotMatch(await page.innerText("body"), /The claim|A pass/);
  }));

test("a link for other starting stones is named as one", async () => {
  let fragment;
  await visit(explore("@L5", "--maker-stones=9,9"), async (page) => {
    await clickCell(page, [0, 0]);
    fragment = await page.evaluate(() => location.hash);
  });
  const check = async (page) => assert.match(await page.textContent("#notice"), /another start/);
  await visit(explore("@L5", "--maker-stones=8,8"), check, { fragment });
});

test("the page of a large certificate opens, and plays", () => {
  const lines = Array.from({ length: 100_000 }, (_, index) => `${index + 2} 11 1:011 0:001\n`);
  return visit(explore(written("large.txt", lines.join("")), "--shape=domino", "--board=3"), async (page) => {
    await clickCell(page, [0, 1]);
    assert.deepEqual(sorted(await cellsOf(page, "#board .winning")), [
      [1, 1],
      [2, 1],
    ]);
  });
});

test("on a phone the coordinates are legible, and a command breaks only between its flags", () =>
  visit(
    explore("@best"),
    async (page) => {
      const pixels = await page.evaluate(() => {
        const board = document.getElementById("board");
        return board.getScreenCTM().a * board.querySelector(".axes").getAttribute("font-size");
      });
      assert.ok(pixels >= 11, `${pixels}`);
      await follow(page, "#check");
      const heights = await page.$$eval("#verify-command span", (flags) =>
        flags.map((flag) => flag.offsetHeight),
      );
      assert.equal(new Set(heights.slice(0, -1)).size, 1);
    },
    { device: PHONE },
  ));
