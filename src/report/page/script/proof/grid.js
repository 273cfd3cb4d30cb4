// Cells, placements and sets of cells.

/** @typedef {readonly [number, number]} Cell */
/** @typedef {{symmetry: number, shift: Cell}} Placement A symmetry, numbered as in `cards`, then a shift. */
/** @typedef {{left: number, bottom: number, width: number, height: number}} Box */

export const SYMMETRIES = [0, 1, 2, 3, 4, 5, 6, 7];

/** @type {Placement} */
export const IDENTITY = { symmetry: 0, shift: [0, 0] };

/** @type {(a: Cell, b: Cell) => boolean} */
export const sameCell = (a, b) => a[0] === b[0] && a[1] === b[1];

/** @type {(cells: Cell[], cell: Cell) => boolean} */
export const hasCell = (cells, cell) => cells.some((other) => sameCell(cell, other));

/** Distinct for all cells that a certificate or a link can name. @type {(cell: Cell) => number} */
export const cellKey = ([x, y]) => x * 2 ** 26 + y;

/** @type {(symmetry: number, cell: Cell) => Cell} */
export function turned(symmetry, cell) {
  const x = symmetry & 2 ? -cell[0] : cell[0];
  const y = symmetry & 4 ? -cell[1] : cell[1];
  return symmetry & 1 ? [y, x] : [x, y];
}

/** @type {(placement: Placement, cell: Cell) => Cell} */
export function placeCell({ symmetry, shift }, cell) {
  const [x, y] = turned(symmetry, cell);
  return [x + shift[0], y + shift[1]];
}

/** The cell that a placement carries to this one. @type {(placement: Placement, cell: Cell) => Cell} */
export function unplaceCell({ symmetry, shift }, cell) {
  // The two quarter turns undo each other, and every other symmetry undoes itself.
  const inverse = symmetry === 3 || symmetry === 5 ? 8 - symmetry : symmetry;
  return turned(inverse, [cell[0] - shift[0], cell[1] - shift[1]]);
}

/** `inner` first, then `outer`. @type {(outer: Placement, inner: Placement) => Placement} */
export function compose(outer, inner) {
  // No two symmetries agree on (1, 2).
  const image = turned(outer.symmetry, turned(inner.symmetry, [1, 2]));
  const symmetry = SYMMETRIES.findIndex((candidate) => sameCell(turned(candidate, [1, 2]), image));
  return { symmetry, shift: placeCell(outer, inner.shift) };
}

export class CellSet {
  /** @param {Cell[]} cells */
  constructor(cells) {
    /** @type {Map<number, Cell>} */
    this.cells = new Map();
    for (const cell of cells) this.cells.set(cellKey(cell), cell);
  }

  /** @param {Cell} cell */
  has(cell) {
    return this.cells.has(cellKey(cell));
  }
}

/** @type {(cells: Cell[]) => Box} */
export function boxAround(cells) {
  const [xs, ys] = [cells.map(([x]) => x), cells.map(([, y]) => y)];
  const [left, bottom] = [Math.min(...xs), Math.min(...ys)];
  return { left, bottom, width: Math.max(...xs) - left + 1, height: Math.max(...ys) - bottom + 1 };
}

/** @type {(box: Box, margin: number) => Box} */
export function widened({ left, bottom, width, height }, margin) {
  return {
    left: left - margin,
    bottom: bottom - margin,
    width: width + 2 * margin,
    height: height + 2 * margin,
  };
}

/** The smallest square around a box, centred on it. @type {(box: Box) => Box} */
export function squared({ left, bottom, width, height }) {
  const side = Math.max(width, height);
  return {
    left: left - ((side - width) >> 1),
    bottom: bottom - ((side - height) >> 1),
    width: side,
    height: side,
  };
}

/** @type {(box: Box, cell: Cell) => boolean} */
export function inBox({ left, bottom, width, height }, [x, y]) {
  return x >= left && x < left + width && y >= bottom && y < bottom + height;
}

/** The cells of a box are counted in (x, y) order. @type {(box: Box, index: number) => Cell} */
export function cellAt({ left, bottom, height }, index) {
  return [left + Math.floor(index / height), bottom + (index % height)];
}

/** @type {(box: Box, cell: Cell) => number} */
export const indexIn = ({ left, bottom, height }, [x, y]) => (x - left) * height + y - bottom;

/** @type {(box: Box) => Cell[]} */
export function cellsOf(box) {
  return Array.from({ length: box.width * box.height }, (_, index) => cellAt(box, index));
}
