// Heights tells the truth about the real game.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { cellsIn, longestReplies, played, seeded, showGame } from "./games.js";
import {
  CERTIFICATE,
  PAPER,
  cellsOf,
  clickCell,
  explore,
  marks,
  press,
  printed,
  regionCells,
  snaky,
  sorted,
  visit,
  written,
} from "./harness.js";
import { plainLengths } from "./plain.js";

const L4 = "4 21 1:221 1:401\n5 21 4:010 4:220\n6 11 5 5:520 5:100 5:402\n";

/** Puts each card before its own children, so that a reply outside its envelope leads to a replacement. */
function padded(text, times) {
  const pad = (pivot, children, times) =>
    times ? `${pivot} (${pad(pivot, children, times - 1)}) ${children}` : `${pivot} ${children}`;
  return text.replace(
    /^(\d+) (\S+) (.*)$/gm,
    (_, card, pivot, children) => `${card} ${pad(pivot, children, times)}`,
  );
}

const square = (first, last) =>
  Array.from({ length: (last - first + 1) ** 2 }, (_, index) => {
    const side = last - first + 1;
    return `${first + Math.floor(index / side)},${first + (index % side)}`;
  });

const envelopeOf = (input, ...flags) => snaky("show", ...input, ...flags).cards[0].envelope.map(String);

/** The label of each cell. */
const labels = (page) =>
  page.evaluate(() =>
    Object.fromEntries(
      [...document.querySelectorAll("#board .height")].map((mark) => [mark.dataset.cell, mark.textContent]),
    ),
  );

const settled = (page) =>
  page.waitForFunction(() => document.getElementById("height-layer").ariaBusy === "false");

/** Asserts that the labels and the highlight are those of `lengths`, and returns the highlighted cells. */
async function assertLengths(page, lengths) {
  await settled(page);
  const entries = Object.entries(lengths);
  const most = Math.max(2, ...Object.values(lengths));
  assert.deepEqual(
    await labels(page),
    Object.fromEntries(entries.map(([cell, claims]) => [cell, claims > 1 ? `${claims}` : "×"])),
  );
  const best = sorted(
    cellsIn(entries.flatMap(([cell, claims]) => (claims === most ? [cell] : [])).join(" ")),
  );
  assert.deepEqual(await regionCells(page, "#board .heat"), best);
  return best;
}

/** Plays on from `replies`, mostly in highlighted cells, and compares every position with the plain count. */
async function compareGame(page, lengthsAfter, replies, board, seed) {
  const random = seeded(seed);
  for (const game = [...replies]; ;) {
    await showGame(page, game, board);
    const lengths = lengthsAfter(game);
    const best = await assertLengths(page, lengths);
    if (!best.length) return;
    const choices = random() < 0.7 ? best : Object.keys(lengths).filter((cell) => lengths[cell] > 1);
    game.push(choices[Math.floor(random() * choices.length)]);
  }
}

test("the numbers are those of a plain count", () =>
  visit(explore(PAPER), async (page) => {
    const [shape, order] = [envelopeOf([PAPER], "--card", "0"), envelopeOf([PAPER]).slice(0, 3)];
    const lengthsAfter = plainLengths(readFileSync(PAPER, "utf8"), shape, square(0, 16), order);
    await press(page, "#heights");
    await compareGame(page, lengthsAfter, longestReplies([PAPER]).slice(0, 10), "square", 1);
    assert.ok(await page.isHidden("#bound-key"));
  }));

test("a reply is crossed if it loses at once, however high the card that it leads to", async () => {
  const input = [written("L4.txt", L4), "--shape", "L4"];
  const position = [...input, "--board=4", "--maker-stones=0,1 0,2"];
  const lengthsAfter = plainLengths(L4, envelopeOf(input, "--card", "0"), square(0, 3), [], ["0,1", "0,2"]);
  await visit(explore(...position), async (page) => {
    await press(page, "#heights");
    assert.notDeepEqual(await assertLengths(page, lengthsAfter([])), []);
    const [lost] = await cellsOf(page, "#board .lost");
    const { won, steps } = played(position, [lost]);
    assert.deepEqual([won, steps[1].height], [true, 3]);
  });
});

test("the numbers allow for replacements, on a square and on the plane", async () => {
  const text = padded(L4, 1);
  const input = [written("padded-L4.txt", text), "--shape", "L4"];
  const shape = envelopeOf(input, "--card", "0");
  const rings = [...new Set([...square(0, 0), ...square(-1, 1)])];
  const onSquare = plainLengths(text, shape, square(0, 3), [
    ...new Set([...envelopeOf(input), ...square(0, 3)]),
  ]);
  const onPlane = plainLengths(text, shape, square(-2, 5), rings);
  await visit(explore(...input), async (page) => {
    await press(page, "#heights");
    for (const seed of [1, 2, 3]) await compareGame(page, onSquare, [], "square", seed);
    await compareGame(page, onPlane, cellsIn("1,2"), "plane", 1);
  });
});

test("a player who keeps to the highlight gets the longest game", () =>
  visit(explore(CERTIFICATE), async (page) => {
    await press(page, "#heights");
    const length = longestReplies([CERTIFICATE]).length;
    const [random, replies] = [seeded(1), []];
    for (let left = length; left > 1; left--) {
      await settled(page);
      const best = await marks(page, "#board .best");
      const { cell, label } = best[Math.floor(random() * best.length)];
      assert.equal(label, left);
      await clickCell(page, cell);
      replies.push(cell);
    }
    assert.equal(played([CERTIFICATE], replies).won, false);
  }));

test("where the games are too many, the page answers at once, and calls its numbers bounds", () =>
  visit(
    explore(written("padded-L5.txt", padded(printed("convert", "@L5", "--to", "cards"), 6)), "--shape", "L5"),
    async (page) => {
      await showGame(page, [[7, 7]], "plane");
      const keyAtOnce = await page.evaluate(() => {
        document.getElementById("heights").click();
        return document.getElementById("heights-key").innerText;
      });
      assert.match(keyAtOnce, /Only a bound.*still being tried/s);
      await settled(page);
      assert.match(await page.innerText("#bound-key"), /too many games/);
      assert.match((await labels(page))["7,6"], /^≤\d+$/);
      assert.deepEqual(await regionCells(page, "#board .heat"), []);
    },
  ));
