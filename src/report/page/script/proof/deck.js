// The cards: their names, and their sets as a placement carries them.

import { data } from "./data.js";
import { CellSet, IDENTITY, compose, placeCell } from "./grid.js";
import { unpackDeck } from "./unpack.js";
/** @import { Cell, Placement } from "./grid.js" */
/** @import { DeckNode } from "./unpack.js" */

/**
 * @typedef {object} PlacedCard
 * @property {DeckNode} node
 * @property {Placement} placement
 * @property {Cell} pivot
 * @property {CellSet} requirement
 * @property {CellSet} envelope
 */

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
  const match = /^(\d+)(?:\.(\d+))?$/.exec(name.trim());
  return match ? partsOfCards[Number(match[1])]?.[Number(match[2] ?? 0)] : undefined;
}

/** @type {(node: DeckNode, placement?: Placement) => PlacedCard} */
export function placeCard(node, placement = IDENTITY) {
  /** @param {Cell[]} cells */
  const place = (cells) => new CellSet(cells.map((cell) => placeCell(placement, cell)));
  const pivot = placeCell(placement, node.pivot);
  return { node, placement, pivot, requirement: place(node.requirement), envelope: place(node.envelope()) };
}

/** In printed order. @type {(card: PlacedCard) => PlacedCard[]} */
export function childrenOf({ node, placement }) {
  return node.children.map((child) => placeCard(child.node, compose(placement, child.placement)));
}

/** @type {(used: DeckNode) => DeckNode[]} */
export const usersOf = (used) => nodes.filter(({ children }) => children.some(({ node }) => node === used));

/** The cards where the strategy starts. There is one, unless Breaker moves first. */
export const roots = data.roots.map((start) => placeCard(nodes[start.node], start));
export const root = roots[0];
