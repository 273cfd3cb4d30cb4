// Maker's policy: the answer to each reply.

import { data } from "../proof/data.js";
import { childrenOf, root, roots } from "../proof/deck.js";
import {
  CellSet,
  SYMMETRIES,
  boxAround,
  cellKey,
  cellsOf,
  inBox,
  placeCell,
  sameCell,
  turned,
  widened,
} from "../proof/grid.js";
import { cellText } from "../proof/words.js";
/** @import { PlacedCard } from "../proof/deck.js" */
/** @import { Box, Cell } from "../proof/grid.js" */

/**
 * The position just after one of Maker's claims, or before the first if that is not due.
 * @typedef {object} Turn
 * @property {Cell[]} maker
 * @property {Cell[]} breaker
 * @property {PlacedCard} card The card whose pivot was due.
 * @property {PlacedCard[]} children Its children, one of which will answer the next reply.
 * @property {boolean} replacement
 * @property {Cell[] | undefined} finished The copy of the shape, once Maker has won.
 */

/** @typedef {"square" | "plane"} Board */

/** The finite board. @type {Box} */
export const square = data.square;

/** The stones that are there before the first move. */
export const given = data.position;

/** @type {(maker: Cell[], claim: Cell) => Cell[] | undefined} */
function copyThrough(maker, claim) {
  const owned = new CellSet([...given.maker, ...maker]);
  const copies = SYMMETRIES.flatMap((symmetry) =>
    data.shape.cells.map((anchor) => {
      const [x, y] = turned(symmetry, anchor);
      return data.shape.cells.map((cell) =>
        placeCell({ symmetry, shift: [claim[0] - x, claim[1] - y] }, cell),
      );
    }),
  );
  return copies.find((copy) => copy.every((cell) => owned.has(cell)));
}

/** @type {(played: {maker: Cell[], breaker: Cell[]}) => CellSet} */
export const takenCells = ({ maker, breaker }) =>
  new CellSet([...given.maker, ...given.breaker, ...maker, ...breaker]);

/** @type {(board: Board, maker: Cell[], breaker: Cell[]) => Cell} */
function firstFreeCell(board, maker, breaker) {
  const taken = takenCells({ maker, breaker });
  /** @param {Cell} cell */
  const isFree = (cell) => !taken.has(cell);
  // Until Maker has won, the live envelope has a free cell.
  const start = given.toMove === "maker" ? 0 : roots.findIndex(({ envelope }) => !envelope.has(breaker[0]));
  if (board === "square") return data.roots[start].envelope.filter(isFree)[0];
  for (let radius = 0; ; radius++) {
    const cell = cellsOf(widened(boxAround([[0, 0]]), radius)).find(isFree);
    if (cell) return cell;
  }
}

/** @type {(board: Board, card: PlacedCard, before: Cell[], breaker: Cell[]) => Turn} */
function followCard(board, card, before, breaker) {
  const replacement = [...given.maker, ...before].some((cell) => sameCell(cell, card.pivot));
  const claim = replacement ? firstFreeCell(board, before, breaker) : card.pivot;
  const maker = [...before, claim];
  return {
    maker,
    breaker,
    card,
    children: childrenOf(card),
    replacement,
    finished: copyThrough(maker, claim),
  };
}

/** @type {(board: Board) => Turn} */
export function openingTurn(board) {
  const finished = given.maker.map((stone) => copyThrough([], stone)).find(Boolean);
  if (given.toMove === "maker" && !finished) return followCard(board, root, [], []);
  // Maker has claimed nothing, so the card only outlines where a first stone matters.
  const cells = new Map(roots.flatMap(({ envelope }) => envelope.cells.map((cell) => [cellKey(cell), cell])));
  const card = { ...root, envelope: new CellSet([...cells.values()]) };
  return { maker: [], breaker: [], card, children: finished ? [] : roots, replacement: false, finished };
}

/** The first child whose envelope avoids a legal reply. @type {(turn: Turn, reply: Cell) => PlacedCard} */
export function survivor(turn, reply) {
  const child = turn.children.find(({ envelope }) => !envelope.has(reply));
  if (!child) throw new Error(`no child answers ${cellText(reply)}`);
  return child;
}

/** @type {(board: Board, turn: Turn, reply: Cell) => Turn} */
export function nextTurn(board, turn, reply) {
  return followCard(board, survivor(turn, reply), turn.maker, [...turn.breaker, reply]);
}

/** Why a reply is illegal, if it is. @type {(board: Board, turn: Turn, reply: Cell) => string | undefined} */
export function refusal(board, turn, reply) {
  if (turn.finished) return "Maker has already won.";
  if (board === "square" && !inBox(square, reply)) return `${cellText(reply)} is off the board.`;
  for (const [owner, stones] of Object.entries({ Maker: turn.maker, Breaker: turn.breaker })) {
    const index = stones.findIndex((stone) => sameCell(stone, reply));
    if (index >= 0) return `${cellText(reply)} is taken: it holds ${owner}’s stone ${index + 1}.`;
  }
  return takenCells(turn).has(reply)
    ? `${cellText(reply)} is taken: it held a stone at the start.`
    : undefined;
}
