// The pieces that every picture is made of.

import { svg } from "./dom.js";
import { CellSet, boxAround, cellKey } from "../proof/grid.js";
import { numberText } from "../proof/words.js";
/** @import { Attributes } from "./dom.js" */
/** @import { Box, Cell } from "../proof/grid.js" */

/** The side of a cell, in SVG units. Rows grow upwards, so y is negated. */
export const UNIT = 24;

/** @type {(box: Box, attributes: Attributes, ...layers: SVGElement[]) => SVGElement} */
export function picture(box, attributes, ...layers) {
  return svg("svg", { viewBox: viewBox(box), ...attributes }, ...layers);
}

/** @type {(box: Box, gutter?: number) => string} */
export function viewBox({ left, bottom, width, height }, gutter = 0) {
  const corner = [left * UNIT - gutter - 2, -(bottom + height) * UNIT - 2];
  return [...corner, width * UNIT + gutter + 4, height * UNIT + gutter + 4].join(" ");
}

/** @type {(box: Box) => SVGElement} */
export function ground({ left, bottom, width, height }) {
  const size = { width: width * UNIT, height: height * UNIT };
  return svg("rect", { class: "ground", x: left * UNIT, y: -(bottom + height) * UNIT, rx: 3, ...size });
}

/** @type {(box: Box) => SVGElement} */
export function gridLines({ left, bottom, width, height }) {
  let d = "";
  for (let x = left + 1; x < left + width; x++) d += `M${x * UNIT} ${-bottom * UNIT}v${-height * UNIT}`;
  for (let y = bottom + 1; y < bottom + height; y++) d += `M${left * UNIT} ${-y * UNIT}h${width * UNIT}`;
  return svg("path", { class: "lines", d });
}

/** Coordinates, and the room that they need. @type {(box: Box) => {labels: SVGElement, gutter: number}} */
export function axes({ left, bottom, width, height }) {
  const size = Math.max(4, Math.min(width, 32) * 0.48);
  const every = Math.ceil(width / 24);
  const labels = svg("g", { class: "axes", "font-size": size });
  for (let x = left; x < left + width; x += every) {
    labels.append(svg("text", { x: (x + 0.5) * UNIT, y: -bottom * UNIT + size * 1.2 }, numberText(x)));
  }
  for (let y = bottom; y < bottom + height; y += every) {
    labels.append(svg("text", { x: left * UNIT - size * 1.2, y: -(y + 0.5) * UNIT }, numberText(y)));
  }
  return { labels, gutter: size * 2.1 };
}

/** A set of cells, as closed loops around it. @type {(set: CellSet, kind: string) => SVGElement} */
export function region(set, kind) {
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
  for (const [x, y] of set.cells) {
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
    for (let corner = leave(start); corner; corner = leave(corner))
      loop.push(corner[0] * UNIT, -corner[1] * UNIT);
    if (loop.length) d += `M${loop.join(" ")}Z`;
  }
  return svg("path", { class: kind, d });
}

/** A group whose origin is the centre of a cell. @type {(cell: Cell, kind: string, ...parts: SVGElement[]) => SVGElement} */
export function onCell([x, y], kind, ...parts) {
  const transform = `translate(${(x + 0.5) * UNIT} ${-(y + 0.5) * UNIT})`;
  return svg("g", { class: kind, transform, "data-cell": `${x},${y}` }, ...parts);
}

/** A square about the origin. @type {(side: number, rx: number, kind?: string) => SVGElement} */
export function tile(side, rx, kind = "body") {
  return svg("rect", { class: kind, x: -side / 2, y: -side / 2, width: side, height: side, rx });
}

/** Maker's stones are square, and those that a card requires have a frame. @type {(cell: Cell, label: string, required: boolean) => SVGElement} */
export function makerStone(cell, label, required) {
  const frame = required ? [tile(16.6, 2.2, "frame")] : [];
  return onCell(cell, "stone maker", tile(20.6, 4), ...frame, svg("text", {}, label));
}

/** Breaker's stones are round. @type {(cell: Cell, label: string) => SVGElement} */
export function breakerStone(cell, label) {
  return onCell(cell, "stone breaker", svg("circle", { class: "body", r: 9.6 }), svg("text", {}, label));
}

/** @type {(cell: Cell) => SVGElement} */
export function pivotMark(cell) {
  return onCell(
    cell,
    "pivot",
    tile(19.6, 4),
    svg("path", { d: "M0-6 1.7-1.7 6 0 1.7 1.7 0 6-1.7 1.7-6 0-1.7-1.7Z" }),
  );
}

/** A free cell that matters. @type {(cell: Cell) => SVGElement} */
export const dotMark = (cell) => onCell(cell, "dot", svg("circle", { r: 4 }));

/** A shape by itself, to stand in a line of text. @type {(cells: Cell[]) => SVGElement} */
export function shapeIcon(cells) {
  const box = boxAround(cells);
  const style = `height: ${Math.min(box.height * 0.55, 1.5)}em`;
  const tiles = cells.map((cell) => onCell(cell, "stone maker", tile(21, 4)));
  return picture(box, { class: "shape", style, "aria-hidden": true }, ...tiles);
}

/** @type {(cells: Cell[], kind: string) => SVGElement} */
export const regionOf = (cells, kind) => region(new CellSet(cells), kind);
