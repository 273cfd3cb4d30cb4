// Games on the page, and the same games by `snaky play`.

import assert from "node:assert/strict";
import { cellsOf, marks, rowsOf, screenPoint, snaky, typed } from "./harness.js";

/** Numbers from 0 up to 1, fixed by a seed. */
function seeded(seed) {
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

/** Runs in the page, with heights on: one of the highest cells, one near Maker's last stone, or any. */
function pickReply(random, stubbornness) {
  const cells = (selector) =>
    [...document.querySelectorAll(selector)].map((mark) => mark.dataset.cell.split(",").map(Number));
  const free = cells("#board .height");
  const [x, y] = cells("#board .maker").at(-1);
  const near = free.filter((cell) => Math.max(Math.abs(cell[0] - x), Math.abs(cell[1] - y)) <= 2);
  const preferred = random() < stubbornness ? cells("#board .height.best") : random() < 0.7 ? near : free;
  const choices = preferred.length ? preferred : free;
  return choices[Math.floor(random() * choices.length)];
}

/** Gives the page the functions that `clickWholeGame` calls there. */
export async function prepareGames(page) {
  await page.check("#heights");
  await page.evaluate(
    `window.breaker = { seeded: ${seeded}, pickReply: ${pickReply}, screenPoint: ${screenPoint} }; 0`,
  );
}

/**
 * Plays a seeded game to its end, and returns the cells that were clicked. The mouse waits for frames,
 * so without `byMouse` the same clicks are sent from within the page.
 */
export async function clickWholeGame(page, seed, byMouse) {
  const game = await page.evaluateHandle((seed) => {
    const { seeded, pickReply, screenPoint } = window.breaker;
    const [random, cells] = [seeded(seed), []];
    const stubbornness = random();
    const nextPoint = () => {
      const cell = pickReply(random, stubbornness);
      if (cell && cells.push(cell) > 100) throw new Error("the game does not end");
      return cell && screenPoint(cell);
    };
    return { cells, nextPoint };
  }, seed);
  for (let point; byMouse && (point = await game.evaluate((game) => game.nextPoint()));)
    await page.mouse.click(...point);
  return game.evaluate(({ cells, nextPoint }) => {
    for (let point; (point = nextPoint());) {
      const click = new MouseEvent("click", { clientX: point[0], clientY: point[1], bubbles: true });
      document.elementFromPoint(...point).dispatchEvent(click);
    }
    return cells;
  });
}

/** Breaker's replies in the longest game that `snaky stress` finds. */
export function longestReplies(input) {
  const [run] = snaky("stress", ...input, "--breaker", "adversarial").runs;
  return run.longest_game.filter((_, index) => index % 2);
}
