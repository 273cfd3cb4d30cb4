// Games on the page, and the same games by `snaky play`.

import assert from "node:assert/strict";
import { cellsOf, follow, marks, rowsOf, snaky, typed } from "./harness.js";

/** Numbers from 0 up to 1, fixed by a seed. */
export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** The cells in a text, as they are typed or as the page prints them. */
export const cellsIn = (text) =>
  [...text.replaceAll("−", "-").matchAll(/(-?\d+),\s?(-?\d+)/g)].map(([, x, y]) => [Number(x), Number(y)]);

export const repliesShown = (page) => cellsOf(page, "#board .breaker");

/** Opens a game by a link. */
export async function showGame(page, replies, board = "square") {
  const proof = (await page.evaluate(() => document.getElementById("sha256").textContent)).slice(0, 8);
  await follow(page, `#play&game=${replies.join("+")}&board=${board}&proof=${proof}`);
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
  const [maker, breaker, winning, rows] = await Promise.all([
    stones("#board .maker"),
    stones("#board .breaker"),
    cellsOf(page, "#board .winning"),
    rowsOf(page, "moves"),
  ]);
  const steps = rows.slice(0, maker.length).map(([, , , card, claim, left]) => {
    return { card: parseInt(card), replacement: claim.includes("replacement"), left: Number(left) };
  });
  return { maker, breaker, won: winning.length > 0, steps };
}

/** Asserts that the page shows the game that the program plays, and returns it. */
export async function assertSameGame(page, input) {
  const shown = await shownGame(page);
  const { maker, breaker, won, steps } = played(input, shown.breaker);
  const expected = steps.map(({ card, replacement, height }, index) => {
    return { card, replacement, left: won && index === steps.length - 1 ? 0 : height - 1 };
  });
  assert.deepEqual(shown, { maker, breaker, won, steps: expected });
  return shown;
}

const longestGames = new Map();

/** Breaker's replies in the longest game that `snaky stress` finds. */
export function longestReplies(input) {
  if (!longestGames.has(`${input}`))
    longestGames.set(`${input}`, snaky("stress", ...input, "--breaker", "adversarial").runs[0].longest_game);
  return longestGames.get(`${input}`).filter((_, index) => index % 2);
}
