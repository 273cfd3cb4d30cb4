// How near Breaker is to a copy of the shape. It only informs the player: Maker's moves come from the cards.

import { CellSet } from "../proof/grid.js";
import { COPIES, given, isOnBoard } from "./policy.js";
/** @import { Cell } from "../proof/grid.js" */
/** @import { Board } from "./policy.js" */

/** A copy that Breaker can still complete, and how many cells it lacks. @typedef {{cells: Cell[], lacking: number}} Rival */

/** The copies through Breaker's stones that Maker has not blocked and that lack the fewest cells. @type {(board: Board, maker: Cell[], breaker: Cell[]) => Rival[]} */
export function nearestCopies(board, maker, breaker) {
  const stones = [...given.breaker, ...breaker].reverse();
  const [own, blocked] = [new CellSet(stones), new CellSet([...given.maker, ...maker])];
  const copies = stones
    .flatMap((stone) =>
      COPIES.map((others) => [
        stone,
        ...others.map(([x, y]) => /** @type {Cell} */ ([stone[0] + x, stone[1] + y])),
      ]),
    )
    .filter((cells) => cells.every((cell) => isOnBoard(board, cell) && !blocked.has(cell)))
    .map((cells) => ({ cells, lacking: cells.filter((cell) => !own.has(cell)).length }));
  const fewest = copies.reduce((least, { lacking }) => Math.min(least, lacking), Infinity);
  return copies.filter(({ lacking }) => lacking === fewest);
}
