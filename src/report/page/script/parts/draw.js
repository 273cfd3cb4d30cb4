// The pieces that every picture is made of.

import { CellSet, boxAround, cellKey } from "../proof/grid.js";
import { numberText } from "../proof/words.js";
import { svg } from "./dom.js";
/** @import { Box, Cell } from "../proof/grid.js" */
/** @import { Attributes } from "./dom.js" */

/** The side of a cell, in SVG units. */
export const UNIT = 24;

/** The least height of a coordinate on the screen, in pixels. */
const LEGIBLE = 12;

/** A square about the origin. @type {(side: number, rx: number, kind?: string) => SVGElement} */
export function tile(side, rx, kind = "body") {
  return svg("rect", { class: kind, x: -side / 2, y: -side / 2, width: side, height: side, rx });
}

/** Draws within a box. It measures from the box's corner, as a browser draws with only seven digits. */
export class Drawing {
  /** @param {Box} box */
  constructor(box) {
    this.box = box;
    this.width = box.width * UNIT;
    this.height = box.height * UNIT;
  }

  /** The lower-left corner of a cell. Rows grow upwards, so y is negated. @param {Cell} cell */
  corner([x, y]) {
    return [(x - this.box.left) * UNIT, (this.box.bottom - y) * UNIT];
  }

  /** @param {Cell} cell */
  centre([x, y]) {
    return this.corner([x + 0.5, y + 0.5]);
  }

  /** @param {DOMPoint} point @returns {Cell} */
  cellUnder({ x, y }) {
    return [this.box.left + Math.floor(x / UNIT), this.box.bottom + Math.floor(-y / UNIT)];
  }

  /** With room to the left and below. */
  viewBox(left = 0, below = 0) {
    return [-left - 2, -this.height - 2, this.width + left + 4, this.height + below + 4].join(" ");
  }

  /** @param {Attributes} attributes @param {SVGElement[]} layers */
  picture(attributes, ...layers) {
    return svg("svg", { viewBox: this.viewBox(), ...attributes }, ...layers);
  }

  ground() {
    const { width, height, box } = this;
    return svg("rect", {
      class: "ground",
      y: -height,
      rx: 3,
      width,
      height,
      "data-corner": `${box.left},${box.bottom}`,
    });
  }

  gridLines() {
    let d = "";
    for (let x = UNIT; x < this.width; x += UNIT) d += `M${x} 0v${-this.height}`;
    for (let y = UNIT; y < this.height; y += UNIT) d += `M0 ${-y}h${this.width}`;
    return svg("path", { class: "lines", d });
  }

  /** Coordinates, and the view box that has room for them. @param {Element} frame where the picture goes */
  axes(frame) {
    const { left, bottom, width, height } = this.box;
    const side = Math.max(width, height);
    // The labels take about three times their size from the frame.
    const legible = (LEGIBLE * side * UNIT) / ((frame.clientWidth || Infinity) - 3 * LEGIBLE);
    const size = Math.max(4, Math.min(side, 32) * 0.54, legible);
    /** @type {(first: number, count: number) => number} */
    const widest = (first, count) => 0.64 * size * Math.max(`${first}`.length, `${first + count - 1}`.length);
    const labels = svg("g", { class: "axes", "font-size": size });
    const columnsEach = Math.ceil((widest(left, width) + size / 2) / UNIT);
    for (let column = columnsEach >> 1; column < width - ((columnsEach - 1) >> 1); column += columnsEach)
      labels.append(svg("text", { x: (column + 0.5) * UNIT, y: size * 1.2 }, numberText(left + column)));
    const middle = -(widest(bottom, height) + size) / 2;
    for (let row = 0; row < height; row += Math.ceil(size / UNIT))
      labels.append(svg("text", { x: middle, y: -(row + 0.5) * UNIT }, numberText(bottom + row)));
    return { labels, viewBox: this.viewBox(size * 0.75 + widest(bottom, height), size * 2) };
  }

  /** Cells, as closed loops around them. One may come twice. @param {Cell[]} cells @param {string} kind */
  region(cells, kind) {
    const set = new CellSet(cells);
    /** The edges that leave each corner, anticlockwise round the set. @type {Map<number, Cell[]>} */
    const edges = new Map();
    /** @type {Cell[]} */
    const starts = [];
    /** @type {(neighbour: Cell, from: Cell, to: Cell) => void} */
    const border = (neighbour, from, to) => {
      if (set.has(neighbour)) return;
      edges.set(cellKey(from), [...(edges.get(cellKey(from)) ?? []), to]);
      starts.push(from);
    };
    for (const [x, y] of set.cells.values()) {
      border([x, y - 1], [x, y], [x + 1, y]);
      border([x + 1, y], [x + 1, y], [x + 1, y + 1]);
      border([x, y + 1], [x + 1, y + 1], [x, y + 1]);
      border([x - 1, y], [x, y + 1], [x, y]);
    }
    /** @param {Cell} corner */
    const leave = (corner) => edges.get(cellKey(corner))?.pop();
    let d = "";
    for (const start of starts) {
      const loop = [];
      for (let corner = leave(start); corner; corner = leave(corner)) loop.push(...this.corner(corner));
      if (loop.length) d += `M${loop.join(" ")}Z`;
    }
    return svg("path", { class: kind, d });
  }

  /** A group whose origin is the centre of a cell. @param {Cell} cell @param {string} kind @param {SVGElement[]} parts */
  onCell(cell, kind, ...parts) {
    return svg(
      "g",
      { class: kind, transform: `translate(${this.centre(cell)})`, "data-cell": `${cell}` },
      ...parts,
    );
  }

  /** Maker's stones are square, and those that a card requires have a frame. @param {Cell} cell @param {string} label @param {boolean} required */
  makerStone(cell, label, required) {
    const frame = required ? [tile(16.6, 2.2, "frame")] : [];
    return this.onCell(cell, "stone maker", tile(20.6, 4), ...frame, svg("text", {}, label));
  }

  /** Breaker's stones are round. @param {Cell} cell @param {string} label */
  breakerStone(cell, label) {
    return this.onCell(
      cell,
      "stone breaker",
      svg("circle", { class: "body", r: 9.6 }),
      svg("text", {}, label),
    );
  }

  /** @param {Cell} cell */
  pivotMark(cell) {
    const star = svg("path", { d: "M0-6 1.7-1.7 6 0 1.7 1.7 0 6-1.7 1.7-6 0-1.7-1.7Z" });
    return this.onCell(cell, "pivot", tile(19.6, 4), star);
  }

  /** A free cell that matters. @param {Cell} cell */
  dotMark(cell) {
    return this.onCell(cell, "dot", svg("circle", { r: 4 }));
  }
}

/** A shape by itself, to stand in a line of text. @type {(cells: Cell[]) => SVGElement} */
export function shapeIcon(cells) {
  const drawing = new Drawing(boxAround(cells));
  const style = `height: ${Math.min(drawing.box.height * 0.55, 1.5)}em`;
  const tiles = cells.map((cell) => drawing.onCell(cell, "stone maker", tile(21, 4)));
  return drawing.picture({ class: "shape", style, "aria-hidden": true }, ...tiles);
}
