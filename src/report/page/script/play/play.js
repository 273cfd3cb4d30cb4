// The Play view: the controls that play and replay the game on show.

import { Game, continues, randomGame } from "../game/game.js";
import { given, isOver, square } from "../game/policy.js";
import { byId, copyFrom, enable, field, fill, onPress } from "../parts/dom.js";
import { showNotice } from "../parts/notice.js";
import { data } from "../proof/data.js";
import { counted } from "../proof/words.js";
import { drawBoard } from "./board.js";
import { Cursor } from "./cursor.js";
import { showKeptGames } from "./earlier.js";
import { explain } from "./explain.js";
import { HeightsView } from "./heights.js";
import { showMoves, showStatus } from "./status.js";
import { showTerms } from "./terms.js";
/** @import { Games, Source } from "../game/games.js" */
/** @import { Board } from "../game/policy.js" */
/** @import { Cell } from "../proof/grid.js" */

export class PlayView {
  /** @param {Games} games @param {() => void} changed called when the user changes a game or the turn on show */
  constructor(games, changed) {
    this.games = games;
    this.changed = changed;
    /** Set while the game plays by itself. @type {number | undefined} */
    this.timer = undefined;
    /** Whether it is a replay that has led to the turn on show. */
    this.isReplayed = false;
    this.heights = new HeightsView();
    this.cursor = new Cursor(this.game, {
      hold: () => this.timer && this.seek(this.game.at),
      choose: (cell) => this.reply(cell),
      describe: (cell) => this.heights.describe(cell),
    });
    this.connectControls();
  }

  get game() {
    return this.games.shown;
  }

  connectControls() {
    const { games } = this;
    for (const id of ["undo", "back"]) onPress(id, () => this.seek(this.game.at - 1));
    for (const id of ["redo", "forward"]) onPress(id, () => this.seek(this.game.at + 1));
    onPress("first", () => this.seek(0));
    onPress("last", () => this.seek(Infinity));
    onPress("run", () => this.toggleRunning());
    onPress("restart", () => this.restart());
    onPress("share", () => copyFrom(byId("share"), location.href));
    for (const id of ["own", "return"]) onPress(id, () => this.act(() => games.show("own", games.own)));
    onPress("random", () => this.replay("random", randomGame(this.game.board)));
    onPress("longest", () =>
      this.replay(
        "longest",
        Game.from({
          board: data.strong || data.fault ? given.board : "square",
          replies: data.longest,
          at: 0,
        }),
      ),
    );
    onPress("forget", () => this.forget());
    if (!data.longestIsKnown) fill("longest", data.fault ? "Lost game" : "Longest found");
    byId("longest").hidden = Boolean(data.fault) && !data.longest.length;
    byId("given-key").hidden = !given.maker.length && !given.breaker.length;
    addEventListener("resize", () => byId("play-view").hidden || drawBoard(this.game));
    byId("heights").addEventListener("change", () => this.draw());
    byId("terms").addEventListener("toggle", () => this.draw());
    byId("speed").addEventListener("change", () => this.timer && this.schedule());
    fill("square-option", given.holes ? "The given cells" : `${square.width} × ${square.height} board`);
    byId("board-kind").addEventListener("change", () =>
      this.changeBoard(/** @type {Board} */ (field("board-kind").value)),
    );
  }

  /** Stops any replay, makes a change, and shows it. @param {() => void} change */
  act(change) {
    this.pause();
    change();
    this.draw();
    this.changed();
  }

  /** @param {number} at */
  seek(at) {
    this.isReplayed &&= at === this.game.at;
    this.act(() => this.game.seek(at));
  }

  /** Goes on with a game, or stays and says why not. @param {Game} game @param {string | undefined} objection */
  goOnUnless(game, objection) {
    this.act(() => objection || this.games.goOn(game));
    if (objection) showNotice(objection);
  }

  /** @param {Cell} cell */
  reply(cell) {
    const [before, game] = [this.game, this.game.branch()];
    const reason = game.reply(cell);
    const leavesOwn = this.isReplayed && this.games.source === "own" && !continues(game, before);
    this.isReplayed &&= Boolean(reason);
    this.goOnUnless(
      game,
      reason && `${reason} ${isOver(game.turn) ? "Undo or restart to try again." : "Pick a free cell."}`,
    );
    if (!leavesOwn) return;
    showNotice(
      `The replay stood at move ${game.at}, so this starts a new line. Your game is kept.`,
      "Return to it",
      () => this.act(() => this.games.adopt(Game.from({ ...before.saved(), at: Infinity }))),
    );
  }

  forget() {
    const [count, restore] = [this.games.earlier().length, this.games.forgetEarlier()];
    this.act(() => {});
    showNotice(`Deleted ${counted(count, "game")}.`, "Undo", () => this.act(restore));
  }

  restart() {
    this.act(() => this.games.goOn(new Game(this.game.board)));
  }

  /** @param {Board} board */
  changeBoard(board) {
    const game = new Game(board);
    const reason = game.replyAll(this.game.replies);
    // A move that has been undone is only dropped.
    const objection =
      game.at >= this.game.at
        ? undefined
        : `The board stays, as your move ${game.at + 1} cannot be played on the other: ${reason} Restart to change it.`;
    game.seek(this.game.at);
    this.goOnUnless(game, objection);
  }

  /** @param {Source} source @param {Game} game */
  replay(source, game) {
    this.act(() => {
      this.games.show(source, game);
      this.run(0);
    });
    // Space now pauses, where it would have started the replay again.
    byId("run").focus({ preventScroll: true });
  }

  toggleRunning() {
    const { at, replies } = this.game;
    if (this.timer) this.seek(at);
    else this.act(() => this.run(at < replies.length ? at + 1 : 0));
  }

  /** Shows a turn, and goes on from it by itself. @param {number} at */
  run(at) {
    this.isReplayed = true;
    this.game.seek(at);
    if (at < this.game.replies.length) this.schedule();
  }

  schedule() {
    this.pause();
    this.timer = setTimeout(() => this.act(() => this.run(this.game.at + 1)), Number(field("speed").value));
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  /** Returns whether the key has a meaning here. @param {string} key */
  press(key) {
    if (key === "ArrowLeft") this.seek(this.game.at - 1);
    else if (key === "ArrowRight") this.seek(this.game.at + 1);
    else if (key === " " && this.game.replies.length) this.toggleRunning();
    else return false;
    return true;
  }

  draw() {
    const { game, games } = this;
    drawBoard(game);
    this.cursor.follow(game);
    this.heights.show(field("heights").checked && !data.fault ? game : undefined);
    showStatus(game);
    explain(game);
    if (byId("terms").hasAttribute("open")) showTerms(game);
    showMoves(game, (at) => this.seek(at));
    showKeptGames(games, (earlier) => this.act(() => games.adopt(earlier)));
    for (const id of ["undo", "back", "first"]) enable(id, game.at > 0);
    for (const id of ["redo", "forward", "last"]) enable(id, game.at < game.replies.length);
    for (const id of ["run", "restart"]) enable(id, game.replies.length > 0);
    for (const id of ["own", "longest", "random"])
      byId(id).setAttribute("aria-pressed", `${id === games.source}`);
    byId("run").setAttribute("aria-label", this.timer ? "Pause" : "Play");
    field("board-kind").value = game.board;
  }
}
