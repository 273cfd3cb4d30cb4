// Cells, counts and placements in words.

import { data } from "./data.js";
/** @import { Cell, Placement } from "./grid.js" */

const SYMMETRY_WORDS = [
  "",
  "mirrored in the rising diagonal",
  "mirrored left to right",
  "turned a quarter clockwise",
  "mirrored top to bottom",
  "turned a quarter anticlockwise",
  "turned half round",
  "mirrored in the falling diagonal",
];

export const targetName = data.target.title;

/** @type {(value: number) => string} */
export const numberText = (value) => `${value}`.replace("-", "−");

/** @type {(cell: Cell) => string} */
export const cellText = ([x, y]) => `(${numberText(x)},\u00a0${numberText(y)})`;

/** @type {(count: number, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

/** @type {(placement: Placement) => string} */
export function placementText({ symmetry, shift }) {
  const steps = [SYMMETRY_WORDS[symmetry], shift[0] || shift[1] ? `shifted by ${cellText(shift)}` : ""];
  return steps.filter(Boolean).join(", then ") || "unmoved";
}
