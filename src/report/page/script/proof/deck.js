// The cards: their names, and their sets as a placement carries them.

import { data } from "./data.js";
import { IDENTITY, cellsOf, compose, hasCell, placeCell, unplaceCell } from "./grid.js";
import { unpackDeck } from "./unpack.js";
import { counted } from "./words.js";
/** @import { Cell, Placement } from "./grid.js" */
/** @import { DeckNode } from "./unpack.js" */

export const { nodes, cards } = unpackDeck(data.deck);

/** For each card, the card itself and then its inline combinations, in the order that they open. */
const partsOfCards = cards.map(({ node }, number) => {
  if (node.number < 0) node.number = number;
  return [node];
});
partsOfCards.forEach((parts, number) => {
  /** @param {DeckNode} parent */
  const nameParts = (parent) => {
    for (const { node } of parent.children) {
      if (node.number >= 0) continue;
      Object.assign(node, { number, part: parts.push(node) - 1 });
      nameParts(node);
    }
  };
  nameParts(parts[0]);
});

/** `708` for a card, and `708.2` for its second inline combination. @param {DeckNode} node */
export const nameOf = ({ number, part }) => (part ? `${number}.${part}` : `${number}`);

/** @type {(name: string) => DeckNode | undefined} */
export function nodeNamed(name) {
  const match = /^(\d+)(?:[.,](\d+))?$/.exec(name.trim());
  return match ? partsOfCards[Number(match[1])]?.[Number(match[2] ?? 0)] : undefined;
}

/** @type {(name: string) => string} */
export function noSuchCard(name) {
  const number = Number(/^(\d+)[.,]\d+$/.exec(name.trim())?.[1]);
  const parts = partsOfCards[number];
  const range = parts
    ? `the line of card ${number} has ${counted(parts.length - 1, "inline card")}`
    : `they run from 0 to ${cards.length - 1}`;
  return `There is no card “${name}”: ${range}.`;
}

/** The last inline combination that opens a line's first parenthesis, if the file has any. */
export const inlineExample = partsOfCards.findLast((parts) => parts.length > 1)?.[1];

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
export const usersOf = (used) => nodes.filter(({ children }) => children.some(({ node }) => node === used));

/** The cards where the strategy starts. There is one, unless Breaker moves first. */
export const roots = data.roots.map((start) => new PlacedCard(nodes[start.node], start, start.guards));
export const root = roots[0];
