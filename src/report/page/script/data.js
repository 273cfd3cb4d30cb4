// What Rust wrote into the page. `data.rs` is the other side.

/** @import { Cell, Placement } from "./grid.js" */

/**
 * @typedef {object} Data
 * @property {{title: string, argument: string, cells: Cell[]}} shape `argument` is for `--shape`.
 * @property {number} height The bound that the certificate proves.
 * @property {Cell[]} envelope The envelope that it proves the bound for.
 * @property {{cards: number, combinations: number}} figures
 * @property {{node: number} & Placement} root
 * @property {Cell[]} longest Breaker's replies in the longest game.
 * @property {{name: string, about: string | null, format: string, sha256: string, base64: string}} file
 * @property {Record<number, string>} sources Source lines that cannot be cut from the file as UTF-8.
 * @property {string} deck Packed by `pack.rs`.
 */

/** @type {Data} */
export const data = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** The certificate, exactly as it was read. */
export const fileBytes = (() => {
  const binary = atob(data.file.base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
})();

const fileLines = new TextDecoder().decode(fileBytes).split("\n");

/** @type {(number: number, line: number) => string} */
export const sourceLine = (number, line) => data.sources[number] ?? fileLines[line - 1].trim();
