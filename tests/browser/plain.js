// How long a game can last, worked out from a certificate's text by trying every reply. It shares
// nothing with the page. A cell is a string such as "3,4".

import assert from "node:assert/strict";

const digit = (character) => parseInt(character, 36);
const numbers = (cell) => cell.split(",").map(Number);

/** The eight symmetries of the `cards` format, each followed by a shift. */
const placement = (symmetry, right, up) => (cell) => {
  const [x, y] = numbers(cell);
  const images = [x, y, y, x, -x, y, y, -x, x, -y, -y, x, -x, -y, -y, -x];
  return `${images[2 * symmetry] + right},${images[2 * symmetry + 1] + up}`;
};

/** The last card of a text in the `cards` format. */
function lastCard(text, shape) {
  const cards = shape.map((pivot) => ({ pivot, envelope: shape, height: 1, children: [] }));
  const combination = (words) => {
    const [pivot, children] = [`${[...words.shift()].map(digit)}`, []];
    for (let word; (word = words.shift()) && word !== ")";) {
      const [number, code = "000"] = word.split(":");
      children.push({
        card: word === "(" ? combination(words) : cards[number],
        place: placement(...[...code].map(digit)),
      });
    }
    const envelope = new Set([pivot, ...children.flatMap(({ card, place }) => card.envelope.map(place))]);
    return {
      pivot,
      children,
      envelope: [...envelope],
      height: 1 + Math.max(...children.map(({ card }) => card.height)),
    };
  };
  for (const line of text.split("\n").filter((line) => /^\d/.test(line)))
    cards.push(combination(line.match(/[()]|[^\s()]+/g).slice(1)));
  return cards.at(-1);
}

function placed({ pivot, envelope, height, children }, place) {
  let placedChildren;
  return {
    pivot: place(pivot),
    envelope: new Set(envelope.map(place)),
    height,
    known: new Map(),
    children: () =>
      (placedChildren ??= children.map((child) => placed(child.card, (cell) => place(child.place(cell))))),
  };
}

/**
 * Returns a function from Breaker's replies so far to an object with, for each free one of `cells`, the
 * most claims that Maker makes after a reply there. `order` is that of the replacements, as far as they
 * get. Two games on one line are taken as the same if they differ only in Breaker's stones outside it.
 */
export function plainLengths(text, shape, cells, order, givenToMaker = []) {
  const copies = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((symmetry) => {
    const turned = shape.map(placement(symmetry, 0, 0)).map(numbers);
    return turned.map(([left, bottom]) => turned.map(([x, y]) => [x - left, y - bottom]));
  });
  const hasWon = ({ maker }) => {
    const [right, up] = numbers(maker.at(-1));
    return copies.some((copy) => copy.every(([x, y]) => maker.includes(`${x + right},${y + up}`)));
  };
  const free = ({ maker, breaker }, among) =>
    among.filter((cell) => !maker.includes(cell) && !breaker.includes(cell));
  const childAfter = ({ card }, reply) => card.children().find(({ envelope }) => !envelope.has(reply));
  const after = (game, reply) => {
    const [card, breaker] = [childAfter(game, reply), [...game.breaker, reply]];
    const claim = game.maker.includes(card.pivot) ? free({ ...game, breaker }, order)[0] : card.pivot;
    assert.ok(claim, "a replacement goes past the end of the order");
    return { card, breaker, maker: [...game.maker, claim] };
  };
  /** Counts the claim just made. */
  const longest = (game) => {
    const key = `${game.maker} ${free(game, order)}`;
    if (!game.card.known.has(key)) {
      let later = 0;
      for (const reply of hasWon(game) ? [] : free(game, cells))
        if (childAfter(game, reply).height > later) later = Math.max(later, longest(after(game, reply)));
      game.card.known.set(key, 1 + later);
    }
    return game.card.known.get(key);
  };
  const card = placed(lastCard(text, shape), (cell) => cell);
  return (replies) => {
    const game = replies
      .map(String)
      .reduce(after, { card, maker: [...givenToMaker, card.pivot], breaker: [] });
    return Object.fromEntries(free(game, cells).map((cell) => [cell, longest(after(game, cell))]));
  };
}
