// Games on the page, and the same games by `snaky play`.

import assert from "node:assert/strict";
import { cellsOf, clickCell, marks, rowsOf, snaky, typed } from "./harness.js";

/** Numbers from 0 up to 1, fixed by a seed. */
export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** What `snaky play` makes of these replies. `input` is the file and its flags. */
export const played = (input, replies) => snaky("play", ...input, `--replies=${typed(replies)}`);

/** The game as the page shows it: its stones in the order of their numbers, and its list of moves. */
export async function shownGame(page) {
  const stones = async (selector) => {
    const found = (await marks(page, selector)).sort((a, b) => a.label - b.label);
    found.forEach(({ label }, index) => assert.equal(label, index + 1));
    return found.map(({ cell }) => cell);
  };
  const maker = await stones("#board .maker");
  const steps = (await rowsOf(page, "moves")).slice(0, maker.length).map(([, , , card, claim]) => {
    return { card: parseInt(card), replacement: claim.includes("replacement") };
  });
  const won = (await cellsOf(page, "#board .winning")).length > 0;
  return { maker, breaker: await stones("#board .breaker"), won, steps };
}

/** Asserts that the page shows the game that the program plays, and returns it. */
export async function assertSameGame(page, input) {
  const shown = await shownGame(page);
  const { maker, breaker, won, steps } = played(input, shown.breaker);
  assert.deepEqual(shown, {
    maker,
    breaker,
    won,
    steps: steps.map(({ card, replacement }) => ({ card, replacement })),
  });
  const left = (await rowsOf(page, "moves")).slice(0, maker.length).map((row) => Number(row[5]));
  assert.deepEqual(
    left,
    steps.map(({ height }, index) => (won && index === steps.length - 1 ? 0 : height - 1)),
  );
  return shown;
}

/** Clicks until Maker has won: on the highest cells, next to Maker's last stone, or anywhere. Heights must be on. */
export async function clickWholeGame(page, random) {
  const stubbornness = random();
  for (;;) {
    const kind = random() < stubbornness ? "highest" : random() < 0.7 ? "near" : "anywhere";
    const cell = await page.evaluate(
      ([kind, draw]) => {
        const cells = (selector) =>
          [...document.querySelectorAll(selector)].map((mark) => mark.dataset.cell.split(",").map(Number));
        const free = cells("#board .height");
        const [x, y] = cells("#board .maker").at(-1);
        const near = free.filter((cell) => Math.max(Math.abs(cell[0] - x), Math.abs(cell[1] - y)) <= 2);
        const preferred = { highest: cells("#board .height.best"), near, anywhere: free }[kind];
        const choices = preferred.length ? preferred : free;
        return choices[Math.floor(draw * choices.length)];
      },
      [kind, random()],
    );
    if (!cell) return;
    await clickCell(page, cell);
    assert.deepEqual(await cellsOf(page, "#board .breaker.latest"), [cell]);
  }
}

/** Breaker's replies in the longest game that `snaky stress` finds. */
export function longestReplies(input) {
  const [run] = snaky("stress", ...input, "--breaker", "adversarial").runs;
  return run.longest_game.filter((_, index) => index % 2);
}
