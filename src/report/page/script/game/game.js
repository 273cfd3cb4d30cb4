// A game: its turns so far, and the one on show.

import { cellsOf, sameCell } from "../proof/grid.js";
import { isOnBoard, isOver, nextTurn, openingTurn, refusal, survivor, takenCells, viewOf } from "./policy.js";
/** @import { Cell } from "../proof/grid.js" */
/** @import { Board, Turn } from "./policy.js" */

/** A game as it is kept between visits. @typedef {{board: Board, replies: Cell[], at: number}} SavedGame */

/** What a reply inside the envelope is worth to the random Breaker, in heights. */
const BLOCKING_BONUS = 8;

export class Game {
  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    /** The cells that are drawn. */
    this.view = viewOf(board);
    this.cells = cellsOf(this.view).filter((cell) => isOnBoard(board, cell));
    this.turns = [openingTurn(board)];
    /** How many replies are on show. */
    this.at = 0;
  }

  /** @param {SavedGame} saved */
  static from({ board, replies, at }) {
    const game = new Game(board);
    game.replyAll(replies);
    game.seek(at);
    return game;
  }

  /** @returns {SavedGame} */
  saved() {
    return { board: this.board, replies: this.replies, at: this.at };
  }

  get turn() {
    return this.turns[this.at];
  }

  /** All of Breaker's replies, also those after the turn on show. */
  get replies() {
    return this.turns[this.turns.length - 1].breaker;
  }

  /** Replies to the turn on show, or returns why not. @param {Cell} cell */
  reply(cell) {
    const reason = refusal(this.board, this.turn, cell);
    if (reason) return reason;
    const recorded = this.replies[this.at];
    if (!recorded || !sameCell(recorded, cell)) {
      this.turns = [...this.turns.slice(0, this.at + 1), nextTurn(this.board, this.turn, cell)];
    }
    this.at++;
    return undefined;
  }

  /** Replies up to the first illegal cell, and returns what is wrong with that. @param {Cell[]} cells */
  replyAll(cells) {
    for (const cell of cells) {
      const reason = this.reply(cell);
      if (reason) return reason;
    }
    return undefined;
  }

  /** Shows the turn after so many replies, or the nearest. @param {number} at */
  seek(at) {
    this.at = Math.max(0, Math.min(at, this.replies.length));
  }

  /** A game that can go another way without changing this one. */
  branch() {
    return Object.assign(new Game(this.board), { turns: this.turns, at: this.at });
  }

  /** The cells on view where Breaker may reply. @param {Turn} turn */
  freeCells(turn = this.turn) {
    const taken = takenCells(turn);
    return isOver(turn) ? [] : this.cells.filter((cell) => !taken.has(cell));
  }
}

/** Whether a game has all the replies of another, and perhaps more. @type {(game: {replies: Cell[]}, start: {replies: Cell[]}) => boolean} */
export function continues({ replies }, start) {
  return start.replies.every((cell, index) => index < replies.length && sameCell(cell, replies[index]));
}

/** Replies that block something and leave a high card are likelier, since uniform ones lose at once. @param {Board} board */
export function randomGame(board) {
  const game = new Game(board);
  while (game.freeCells().length) {
    const drawn = game.freeCells().map((cell) => {
      const bonus = game.turn.card.covers(cell) ? BLOCKING_BONUS : 0;
      return {
        cell,
        score: (survivor(game.turn, cell)?.node.height ?? Infinity) + bonus - Math.log(Math.random()),
      };
    });
    game.reply(drawn.reduce((best, option) => (option.score > best.score ? option : best)).cell);
  }
  return game;
}
