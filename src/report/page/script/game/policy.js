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
 * @property {string} [failure] How Maker has lost, which happens only with a file that is no proof.
 */

/** @typedef {"square" | "plane"} Board */

/** The finite board. @type {Box} */
export const square = data.square;

/** The stones that are there before the first move. */
export const given = data.position;

const holes = new CellSet(given.holes ?? []);

/** @type {(board: Board, cell: Cell) => boolean} */
export const isOnBoard = (board, cell) => board === "plane" || (inBox(square, cell) && !holes.has(cell));

/** The cells that are drawn. @type {(board: Board) => Box} */
export const viewOf = (board) => (board === "plane" ? widened(square, data.planeMargin) : square);

/** @type {(turn: Turn) => boolean} */
export const isOver = ({ finished, failure }) => Boolean(finished ?? failure);

/** For every copy of a shape through (0, 0), its other cells. */
export const COPIES = data.target.shapes.flatMap((shape) =>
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
  const start = given.toMove === "maker" ? 0 : roots.findIndex((card) => !card.isKilledBy(breaker[0]));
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
  const turn = { maker: before, breaker, card, children: [], replacement: undefined, finished: undefined };
  if (data.fault && (takenCells(turn).has(claim) || !isOnBoard(board, claim)))
    return { ...turn, failure: `Maker’s plan needs ${cellText(claim)}, which is not free.` };
  const finished = copyThrough(owned, claim);
  const children = finished ? [] : card.children();
  const failure = finished || children.length ? undefined : "Maker’s plan is at its end, without the shape.";
  return { maker: [...before, claim], breaker, card, children, replacement, finished, failure };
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

/** The first child whose envelope and guards avoid a reply. A proof has one for each legal reply. @type {(turn: Turn, reply: Cell) => PlacedCard | undefined} */
export const survivor = (turn, reply) => turn.children.find((child) => !child.isKilledBy(reply));

/** How many children a reply kills. @type {(turn: Turn, reply: Cell) => number} */
export const killCount = (turn, reply) => turn.children.filter((child) => child.isKilledBy(reply)).length;

/** @type {(board: Board, turn: Turn, reply: Cell) => Turn} */
export function nextTurn(board, turn, reply) {
  const [child, breaker] = [survivor(turn, reply), [...turn.breaker, reply]];
  const hasBuilt = data.strong && copyThrough(new CellSet([...given.breaker, ...breaker]), reply);
  if (child && !hasBuilt) return followCard(board, child, turn.maker, breaker);
  const failure = hasBuilt
    ? "You have built the shape first."
    : "Your stone has spoiled all of Maker’s plans.";
  return { ...turn, breaker, children: [], replacement: undefined, failure };
}

/** Why a reply is illegal, if it is. @type {(board: Board, turn: Turn, reply: Cell) => string | undefined} */
export function refusal(board, turn, reply) {
  if (turn.finished) return "Maker has already won.";
  if (turn.failure) return "You have already won.";
  if (!isOnBoard(board, reply)) return `${cellText(reply)} is off the board.`;
  // The page is told only of those first stones which card answers them.
  if (data.strong && !turn.maker.length && !inBox(viewOf(board), reply))
    return `${cellText(reply)} is outside the picture.`;
  for (const [owner, stones] of Object.entries({ Maker: turn.maker, Breaker: turn.breaker })) {
    const index = stones.findIndex((stone) => sameCell(stone, reply));
    if (index >= 0) return `${cellText(reply)} is taken: it holds ${owner}’s stone ${index + 1}.`;
  }
  return takenCells(turn).has(reply)
    ? `${cellText(reply)} is taken: it held a stone at the start.`
    : undefined;
}

/** Whether Maker made a claim in a turn, which is so unless it is the opening or Maker has lost. @type {(turn: Turn) => boolean} */
export const hasClaim = ({ maker, breaker }) =>
  maker.length > 0 && maker.length === breaker.length + Number(given.toMove === "maker");
