// The player's own game, and the game on show. Nothing that is done to another game touches the player's.

import { data } from "../proof/data.js";
import { Game, continues } from "./game.js";
import { forgetGames, playedGames, remember } from "./storage.js";
/** @import { SavedGame } from "./game.js" */

/** Where the game on show is from. A side game began as a link or a replay. @typedef {"own" | "longest" | "random" | "side"} Source */
/** @typedef {{own: SavedGame, shown: SavedGame, source: Source}} SavedGames */

export class Games {
  constructor() {
    this.own = new Game(data.position.board);
    this.shown = this.own;
    /** @type {Source} */
    this.source = "own";
  }

  /** @returns {SavedGames} */
  saved() {
    return { own: this.own.saved(), shown: this.shown.saved(), source: this.source };
  }

  /** @param {SavedGames} saved */
  restore({ own, shown, source }) {
    this.own = Game.from(own);
    this.show(source, source === "own" ? this.own : Game.from(shown));
  }

  /** @param {Source} source @param {Game} game */
  show(source, game) {
    this.source = source;
    this.shown = game;
  }

  /** Makes a game the player's own. @param {Game} game */
  adopt(game) {
    remember(this.own.saved());
    remember(game.saved());
    this.own = game;
    this.show("own", game);
  }

  /** Shows a game beside the player's, unless that is empty or the same. @param {Game} game */
  open(game) {
    const { own } = this;
    const isSame = game.board === own.board && continues(game, own) && continues(own, game);
    if (isSame || !own.replies.length) return this.adopt(game);
    remember(game.saved());
    this.show("side", game);
  }

  /** Puts what the player made of the game on show in its place. @param {Game} game */
  goOn(game) {
    if (this.source === "own") this.adopt(game);
    else this.open(game);
  }

  /** The games that were played, and that are neither the player's own now nor on show. */
  earlier() {
    return playedGames().filter((game) => !continues(this.own, game) && !continues(this.shown, game));
  }

  /** Returns a function that brings them back. */
  forgetEarlier() {
    const forgotten = playedGames();
    forgetGames();
    remember(this.own.saved());
    if (this.source === "side") remember(this.shown.saved());
    return () => forgotten.toReversed().forEach(remember);
  }
}
