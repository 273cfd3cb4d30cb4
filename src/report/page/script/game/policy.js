// Maker's policy: the answer to each reply.

import { data } from "../proof/data.js";
import { root, roots } from "../proof/deck.js";
import {
  CellSet,
  SYMMETRIES,
  boxAround,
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
 * @property {Cell[] | undefined} replacement If the claim is one: the cells in their order, up to that first free one.
 * @property {Cell[] | undefined} finished The copy, once Maker has won.
 */

/** @typedef {"square" | "plane"} Board */

/** The finite board. @type {Box} */
export const square = data.square;

/** The stones that are there before the first move. */
export const given = data.position;

/** For every copy of a shape through (0, 0), its other cells. */
const COPIES = data.target.shapes.flatMap((shape) =>
  SYMMETRIES.flatMap((symmetry) =>
    shape.map((anchor) => {
      const [x, y] = turned(symmetry, anchor);
      return shape
        .filter((cell) => cell !== anchor)
        .map((cell) => placeCell({ symmetry, shift: [-x, -y] }, cell));
    }),
  ),
);

/** @type {(owned: CellSet, claim: Cell) => Cell[] | undefined} */
function copyThrough(owned, claim) {
  /** @type {(cell: Cell) => Cell} */
  const shifted = ([x, y]) => [claim[0] + x, claim[1] + y];
  const others = COPIES.find((copy) => copy.every((cell) => owned.has(shifted(cell))));
  return others && [claim, ...others.map(shifted)];
}

/** @type {(played: {maker: Cell[], breaker: Cell[]}) => CellSet} */
export const takenCells = ({ maker, breaker }) =>
  new CellSet([...given.maker, ...given.breaker, ...maker, ...breaker]);

/** @type {(board: Board, maker: Cell[], breaker: Cell[]) => Cell[]} */
function cellsUpToFirstFree(board, maker, breaker) {
  const taken = takenCells({ maker, breaker });
  /** @param {Cell[]} cells */
  const upToFree = (cells) => cells.slice(0, cells.findIndex((cell) => !taken.has(cell)) + 1);
  // Until Maker has won, the live envelope has a free cell.
  const start = given.toMove === "maker" ? 0 : roots.findIndex((card) => !card.covers(breaker[0]));
  if (board === "square") return upToFree(data.roots[start].envelope);
  for (let inner = /** @type {Cell[]} */ ([]), radius = 0; ; radius++) {
    const cells = cellsOf(widened(boxAround([[0, 0]]), radius));
    const scanned = upToFree(cells);
    if (scanned.length) return [...inner, ...scanned];
    inner = cells;
  }
}

/** @type {(board: Board, card: PlacedCard, before: Cell[], breaker: Cell[]) => Turn} */
function followCard(board, card, before, breaker) {
  const owned = new CellSet([...given.maker, ...before]);
  const replacement = owned.has(card.pivot) ? cellsUpToFirstFree(board, before, breaker) : undefined;
  const claim = replacement?.at(-1) ?? card.pivot;
  const finished = copyThrough(owned, claim);
  return {
    maker: [...before, claim],
    breaker,
    card,
    children: finished ? [] : card.children(),
    replacement,
    finished,
  };
}

/** @type {(board: Board) => Turn} */
export function openingTurn(board) {
  const owned = new CellSet(given.maker);
  const finished = given.maker.map((stone) => copyThrough(owned, stone)).find(Boolean);
  if (given.toMove === "maker" && !finished) return followCard(board, root, [], []);
  return {
    maker: [],
    breaker: [],
    card: root,
    children: finished ? [] : roots,
    replacement: undefined,
    finished,
  };
}

/** The live card's envelope. Before Maker's first claim, those of all cards that may start. @type {(turn: Turn) => Cell[]} */
export function liveCells({ maker, card, children }) {
  return maker.length ? card.envelope() : children.flatMap((child) => child.envelope());
}

/** The first child whose envelope and guards avoid a legal reply. @type {(turn: Turn, reply: Cell) => PlacedCard} */
export function survivor(turn, reply) {
  const child = turn.children.find((child) => !child.isKilledBy(reply));
  if (!child) throw new Error(`no child answers ${cellText(reply)}`);
  return child;
}

/** How many children a reply kills. @type {(turn: Turn, reply: Cell) => number} */
export const killCount = (turn, reply) => turn.children.filter((child) => child.isKilledBy(reply)).length;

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
