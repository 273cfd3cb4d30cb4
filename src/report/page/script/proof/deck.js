// The cards: their names, and their sets as a placement carries them.

import { data } from "./data.js";
import { IDENTITY, cellsOf, compose, hasCell, placeCell, unplaceCell } from "./grid.js";
import { unpackDeck } from "./unpack.js";
import { counted } from "./words.js";
/** @import { Cell, Placement } from "./grid.js" */
/** @import { DeckNode } from "./unpack.js" */

export const { nodes, cards, anyGuards } = unpackDeck(data.deck);

cards.forEach(({ node }, number) => node.number < 0 && (node.number = number));
// An inline combination comes just before the rest of its line.
for (let index = nodes.length - 2; index >= 0; index--)
  if (nodes[index].number < 0) nodes[index].number = nodes[index + 1].number;

/** @type {(node: DeckNode) => boolean} */
export const isInline = (node) => cards[node.number].node !== node;

/** A node and then the inline combinations in it, in the order that they open. @type {(node: DeckNode) => DeckNode[]} */
const partsOf = (node) => [
  node,
  ...node.children.flatMap((child) => (isInline(child.node) ? partsOf(child.node) : [])),
];

/** Which of its card's inline combinations a node is, from 1. The card itself is 0. @type {(node: DeckNode) => number} */
export const partOf = (node) => (isInline(node) ? partsOf(cards[node.number].node).indexOf(node) : 0);

/** `708` for a card, and `708.2` for its second inline combination. @param {DeckNode} node */
export const nameOf = (node) => (isInline(node) ? `${node.number}.${partOf(node)}` : `${node.number}`);

/** @type {(name: string) => DeckNode | undefined} */
export function nodeNamed(name) {
  const match = /^(\d+)(?:[.,](\d+))?$/.exec(name.trim());
  const card = cards[Number(match?.[1])];
  return card && partsOf(card.node)[Number(match?.[2] ?? 0)];
}

/** @type {(name: string) => string} */
export function noSuchCard(name) {
  const number = Number(/^(\d+)[.,]\d+$/.exec(name.trim())?.[1]);
  const parts = cards[number] && partsOf(cards[number].node);
  const range = parts
    ? `the line of card ${number} has ${counted(parts.length - 1, "inline card")}`
    : `they run from 0 to ${cards.length - 1}`;
  return `There is no card “${name}”: ${range}.`;
}

const lastInline = nodes.findLast(isInline);
/** The first inline combination of the last line that has any. */
export const inlineExample = lastInline && partsOf(cards[lastInline.number].node)[1];

/** Its sets are worked out when they are asked for, since a search places many cards and draws none. */
export class PlacedCard {
  /** @param {DeckNode} node @param {Placement} placement @param {Cell[]} guards as a child, where it lies */
  constructor(node, placement = IDENTITY, guards = []) {
    this.guards = guards;
    this.node = node;
    this.placement = placement;
    this.pivot = placeCell(placement, node.pivot);
  }

  /** Whether the envelope holds a cell. @param {Cell} cell */
  covers(cell) {
    return this.node.covers(unplaceCell(this.placement, cell));
  }

  /** Whether a reply keeps the policy from this child. @param {Cell} reply */
  isKilledBy(reply) {
    return this.covers(reply) || hasCell(this.guards, reply);
  }

  requirement() {
    return this.node.requirement.map((cell) => placeCell(this.placement, cell));
  }

  envelope() {
    const { box, covers } = this.node;
    return cellsOf(box)
      .filter(covers)
      .map((cell) => placeCell(this.placement, cell));
  }

  /** In printed order. @returns {PlacedCard[]} */
  children() {
    return this.node.children.map(({ node, placement, guards }) => {
      const placed = guards.map((cell) => placeCell(this.placement, cell));
      return new PlacedCard(node, compose(this.placement, placement), placed);
    });
  }
}

/** @type {(node: DeckNode) => boolean} */
export const hasGuards = ({ children }) => children.some(({ guards }) => guards.length);

/** @type {(used: DeckNode) => DeckNode[]} */
export const usersOf = (used) => nodes.slice(used.index).filter((node) => node.uses(used));

/** The cards where the strategy starts. There is one, unless Breaker moves first. */
export const roots = data.roots.map((start) => new PlacedCard(nodes[start.node], start, start.guards));
export const root = roots[0];
