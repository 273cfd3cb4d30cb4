// How long the real game can last after each reply.
//
// A card's height is only a bound: stones that the card does not count on can complete the shape
// sooner. So the games are played out, and the heights serve to cut the search short.

import { hasCell } from "../proof/grid.js";
import { nextTurn, survivor } from "./policy.js";
/** @import { PlacedCard } from "../proof/deck.js" */
/** @import { Cell } from "../proof/grid.js" */
/** @import { Game } from "./game.js" */
/** @import { Turn } from "./policy.js" */

/** The most claims that Maker makes after a reply, or until `exact`, a bound on them. @typedef {{cell: Cell, claims: number, exact: boolean}} Forecast */

/** The replies that lead to each child, the highest child first. @type {(turn: Turn, replies: Cell[]) => [PlacedCard, Cell[]][]} */
function repliesByChild(turn, replies) {
  const groups = new Map(turn.children.map((child) => [child, /** @type {Cell[]} */ ([])]));
  for (const reply of replies) groups.get(survivor(turn, reply) ?? turn.card)?.push(reply);
  return [...groups].sort(([a], [b]) => b.node.height - a.node.height);
}

/**
 * Of the other replies that lead to the same child, those that may last differently. They all lie
 * outside its envelope, where only a replacement looks. So two that none has looked at are alike.
 * @type {(tried: Cell, others: Cell[], lookedAt: Cell[]) => Cell[]}
 */
function unlike(tried, others, lookedAt) {
  return hasCell(lookedAt, tried) ? others : others.filter((cell) => hasCell(lookedAt, cell));
}

/**
 * Finds the most claims that Maker makes after a reply, unless they are no more than `toBeat`. It
 * pauses at each position. `lookedAt` has the cells that replacements passed or took on the way.
 * @type {(game: Game, before: Turn, reply: Cell, toBeat: number) => Generator<void, {claims: number, lookedAt: Cell[]}>}
 */
function* longestAfter(game, before, reply, toBeat) {
  const turn = nextTurn(game.board, before, reply);
  const lookedAt = [...(turn.replacement ?? [])];
  if (turn.finished) return { claims: 1, lookedAt };
  let later = Math.max(toBeat - 1, 1);
  if (turn.card.node.height === later + 1) return { claims: later + 1, lookedAt };
  yield;
  for (const [child, replies] of repliesByChild(turn, game.freeCells(turn))) {
    for (let untried = replies, next; child.node.height > later && (next = untried.pop());) {
      const found = yield* longestAfter(game, turn, next, later);
      later = Math.max(later, found.claims);
      untried = unlike(next, untried, found.lookedAt);
      for (const cell of found.lookedAt) if (!hasCell(lookedAt, cell)) lookedAt.push(cell);
    }
  }
  return { claims: later + 1, lookedAt };
}

/** A forecast for each free cell of the turn on show, which `advance` makes exact bit by bit. */
export class Outlook {
  /** @param {Game} game */
  constructor(game) {
    const { turn } = game;
    this.game = game;
    this.turn = turn;
    /** @type {Map<Cell, Forecast>} */
    this.forecasts = new Map();
    for (const cell of game.freeCells()) {
      const { finished, card } = nextTurn(game.board, turn, cell);
      this.forecasts.set(cell, { cell, claims: finished ? 1 : card.node.height, exact: Boolean(finished) });
    }
    const open = [...this.forecasts.values()].filter(({ exact }) => !exact).map(({ cell }) => cell);
    /** One for each child. They take turns, so that a hard one holds up no other. */
    this.searches = repliesByChild(turn, open).map(([, replies]) => this.settle(replies));
  }

  /** @param {Cell[]} replies that lead to one child */
  *settle(replies) {
    for (let untried = replies, next; (next = untried.pop());) {
      const { claims, lookedAt } = yield* longestAfter(this.game, this.turn, next, 0);
      const left = unlike(next, untried, lookedAt);
      for (const cell of [next, ...untried])
        if (!left.includes(cell)) this.forecasts.set(cell, { cell, claims, exact: true });
      untried = left;
    }
  }

  /** Searches so many more positions, and returns whether every forecast is exact. @param {number} positions */
  advance(positions) {
    for (let search; positions-- > 0 && (search = this.searches.shift());)
      if (!search.next().done) this.searches.push(search);
    return !this.searches.length;
  }
}
