// What Rust wrote into the page. `data.rs` is the other side.

/** @import { Box, Cell, Placement } from "./grid.js" */

/**
 * Where the game starts.
 * @typedef {object} Position
 * @property {Cell[]} maker
 * @property {Cell[]} breaker
 * @property {"maker" | "breaker"} toMove
 * @property {"square" | "plane"} board
 * @property {Cell[] | null} holes If the board is no rectangle, the cells of the square that it lacks.
 * @property {boolean} exact Whether the claim is about just this board and card.
 * @property {boolean} pinned Whether it is other than the empty board with Maker to move.
 * @property {string} flags The same for the command line, each after a space.
 */

/**
 * A required cell that Maker lacks, and the cards that hand it up.
 * @typedef {{cell: Cell, trace: {card: number, inline?: number}[]}} RequiredCell
 */

/**
 * @typedef {object} Data
 * @property {string} id What a link names the certificate and its start by.
 * @property {boolean} strong Whether Breaker builds too.
 * @property {{message: string, required: RequiredCell[]} | null} fault Why the file is no proof, if it is none.
 * @property {number} planeMargin How far past the square the picture of the plane reaches.
 * @property {{title: string, flags: string, shapes: Cell[][]}} target A copy of any of its shapes wins.
 * @property {number} height The bound that the certificate proves.
 * @property {Position} position
 * @property {Box} square The finite board.
 * @property {{cards: number, combinations: number}} figures
 * @property {({node: number, envelope: Cell[], guards: Cell[]} & Placement)[]} roots Play starts at the first that Breaker has not hit.
 * @property {Cell[]} longest Breaker's replies in the longest game that was found, or in one that the file loses.
 * @property {boolean} longestIsKnown Whether no game is longer.
 * @property {{name: string, about: string | null, format: string, sha256: string, commentsLeftOut: number, base64: string}} file
 * @property {Record<number, string>} sources Source lines that cannot be cut from the file as UTF-8.
 * @property {string} deck Packed by `pack.rs`.
 */

/** @type {Data} */
export const data = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** The certificate, as the page offers it. */
export const fileBytes = (() => {
  const binary = atob(data.file.base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
})();

/** @type {string[] | undefined} */
let fileLines;

/** @type {(number: number, line: number) => string} */
export const sourceLine = (number, line) =>
  data.sources[number] ?? (fileLines ??= new TextDecoder().decode(fileBytes).split("\n"))[line - 1].trim();
