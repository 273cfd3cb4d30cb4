// Reads the text that `pack.rs` writes, where the layout is described.

import { cellAt, inBox, indexIn } from "./grid.js";
/** @import { Box, Cell, Placement } from "./grid.js" */

/**
 * What a node says, in its own frame, and how it is made.
 * @typedef {object} Details
 * @property {Cell} pivot
 * @property {number} height
 * @property {Cell[]} requirement
 * @property {Box} box The box around the envelope.
 * @property {(cell: Cell) => boolean} covers Whether the envelope holds a cell.
 * @property {{node: DeckNode, placement: Placement, guards: Cell[]}[]} children
 */

const DIGIT_VALUES = new Uint8Array(128);
[..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"].forEach((digit, value) => {
  DIGIT_VALUES[digit.charCodeAt(0)] = value;
});

class Unpacker {
  /** @param {string} text */
  constructor(text, position = 0) {
    this.text = text;
    this.position = position;
  }

  /** @param {number} count of numbers */
  skip(count) {
    while (count > 0) if (DIGIT_VALUES[this.text.charCodeAt(this.position++)] < 32) count--;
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

/** @type {(input: Unpacker, earlier: (steps: number) => DeckNode) => Details} */
function unpackDetails(input, earlier) {
  const box = { left: input.signed(), bottom: input.signed(), width: input.number(), height: input.number() };
  const height = input.number();
  const pivot = cellAt(box, input.number());
  let index = 0;
  const requirement = input.list(() => cellAt(box, (index += input.number())));
  const isSet = input.bits(box.width * box.height);
  const children = input.list(() => {
    const [node, joined] = [earlier(input.number()), input.number()];
    const placement = { symmetry: joined % 8, shift: /** @type {Cell} */ ([input.signed(), input.signed()]) };
    return {
      node,
      placement,
      guards: Array.from({ length: joined >> 3 }, () => cellAt(box, input.number())),
    };
  });
  /** @param {Cell} cell */
  const covers = (cell) => inBox(box, cell) && isSet(indexIn(box, cell));
  return { pivot, height, requirement, box, covers, children };
}

/** Passes over a node, and tells of each child how many nodes back it is, and its count of guards. @type {(input: Unpacker, visit: (steps: number, guards: number) => void) => void} */
function skipNode(input, visit) {
  input.skip(2);
  const cells = input.number() * input.number();
  input.skip(2);
  input.skip(input.number());
  input.position += Math.ceil(cells / 6);
  for (let children = input.number(); children > 0; children--) {
    const [steps, guards] = [input.number(), input.number() >> 3];
    visit(steps, guards);
    input.skip(2 + guards);
  }
}

/** A card or an inline combination. It is unpacked when it is first used, so that a large file opens quickly. */
export class DeckNode {
  /** @type {Details | undefined} */
  #details;

  /** @param {{text: string, nodes: DeckNode[]}} deck @param {number} start its place in the text */
  constructor(deck, start) {
    this.deck = deck;
    this.start = start;
    this.index = deck.nodes.length;
    /** The card that it is, or that it is inline in; -1 until it is named. */
    this.number = -1;
  }

  get details() {
    const { text, nodes } = this.deck;
    return (this.#details ??= unpackDetails(
      new Unpacker(text, this.start),
      (steps) => nodes[this.index - steps],
    ));
  }

  get pivot() {
    return this.details.pivot;
  }

  get height() {
    return this.details.height;
  }

  get requirement() {
    return this.details.requirement;
  }

  get box() {
    return this.details.box;
  }

  get covers() {
    return this.details.covers;
  }

  get children() {
    return this.details.children;
  }

  /** Whether another node is among its children. It unpacks nothing. @param {DeckNode} node */
  uses(node) {
    let isUsed = false;
    skipNode(
      new Unpacker(this.deck.text, this.start),
      (steps) => (isUsed ||= steps === this.index - node.index),
    );
    return isUsed;
  }
}

/** Every node, each numbered card's node and line (0 for none), and whether any child has guards. @param {string} text */
export function unpackDeck(text) {
  const input = new Unpacker(text);
  const deck = { text, nodes: /** @type {DeckNode[]} */ ([]) };
  let anyGuards = false;
  for (let count = input.number(); count > 0; count--) {
    deck.nodes.push(new DeckNode(deck, input.position));
    skipNode(input, (_, guards) => (anyGuards ||= guards > 0));
  }
  let [node, line] = [0, 0];
  const cards = input.list(() => ({
    node: deck.nodes[(node += input.signed())],
    line: (line += input.signed()),
  }));
  return { nodes: deck.nodes, cards, anyGuards };
}
