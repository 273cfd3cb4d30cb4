// Reads the text that `pack.rs` writes, where the layout is described.

import { cellAt, inBox, indexIn } from "./grid.js";
/** @import { Box, Cell, Placement } from "./grid.js" */

/**
 * A card or an inline combination, in its own frame.
 * @typedef {object} DeckNode
 * @property {Cell} pivot
 * @property {number} height
 * @property {Cell[]} requirement
 * @property {Box} box The box around the envelope.
 * @property {(cell: Cell) => boolean} covers Whether the envelope holds a cell.
 * @property {{node: DeckNode, placement: Placement, guards: Cell[]}[]} children
 * @property {number} number The card that it is, or that it is inline in; -1 until it is named.
 * @property {number} part Which of that card's inline combinations it is, from 1; 0 for the card itself.
 */

const DIGIT_VALUES = new Uint8Array(128);
[..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"].forEach((digit, value) => {
  DIGIT_VALUES[digit.charCodeAt(0)] = value;
});

class Unpacker {
  /** @param {string} text */
  constructor(text) {
    this.text = text;
    this.position = 0;
  }

  number() {
    for (let value = 0, scale = 1; ; scale *= 32) {
      const digit = DIGIT_VALUES[this.text.charCodeAt(this.position++)];
      value += (digit & 31) * scale;
      if (digit < 32) return value;
    }
  }

  signed() {
    const folded = this.number();
    return folded % 2 ? -(folded + 1) / 2 : folded / 2;
  }

  /** @template T @param {() => T} item */
  list(item) {
    const items = [];
    for (let count = this.number(); count > 0; count--) items.push(item());
    return items;
  }

  /** Skips bits, and returns a function that reads one. @param {number} count */
  bits(count) {
    const start = this.position;
    this.position += Math.ceil(count / 6);
    return (/** @type {number} */ index) =>
      (DIGIT_VALUES[this.text.charCodeAt(start + Math.floor(index / 6))] & (32 >> (index % 6))) > 0;
  }
}

/** @type {(input: Unpacker, earlier: DeckNode[]) => DeckNode} */
function unpackNode(input, earlier) {
  const box = { left: input.signed(), bottom: input.signed(), width: input.number(), height: input.number() };
  const height = input.number();
  const pivot = cellAt(box, input.number());
  let index = 0;
  const requirement = input.list(() => cellAt(box, (index += input.number())));
  const isSet = input.bits(box.width * box.height);
  const children = input.list(() => {
    const [node, joined] = [earlier[earlier.length - input.number()], input.number()];
    const placement = { symmetry: joined % 8, shift: /** @type {Cell} */ ([input.signed(), input.signed()]) };
    return {
      node,
      placement,
      guards: Array.from({ length: joined >> 3 }, () => cellAt(box, input.number())),
    };
  });
  /** @param {Cell} cell */
  const covers = (cell) => inBox(box, cell) && isSet(indexIn(box, cell));
  return { pivot, height, requirement, box, covers, children, number: -1, part: 0 };
}

/** Every node, and each numbered card's node and line (0 for none). @param {string} text */
export function unpackDeck(text) {
  const input = new Unpacker(text);
  /** @type {DeckNode[]} */
  const nodes = [];
  for (let count = input.number(); count > 0; count--) nodes.push(unpackNode(input, nodes));
  let [node, line] = [0, 0];
  const cards = input.list(() => ({ node: nodes[(node += input.signed())], line: (line += input.signed()) }));
  return { nodes, cards };
}
