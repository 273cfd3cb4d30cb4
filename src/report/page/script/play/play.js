// The Play view: the game on show, and the controls that play and replay it.

import { BoardView } from "./board.js";
import { data } from "../proof/data.js";
import { byId, copyFrom, enable, field, fill, onPress } from "../parts/dom.js";
import { explain } from "./explain.js";
import { Game, randomGame } from "../game/game.js";
import { square } from "../game/policy.js";
import { showMoves, showRefusal, showStatus } from "./status.js";
/** @import { Cell } from "../proof/grid.js" */
/** @import { Board } from "../game/policy.js" */

export class PlayView {
  /** @param {() => void} changed called when the user changes the game or the turn on show */
  constructor(changed) {
    this.changed = changed;
    /** The user's game, kept while another is replayed. */
    this.own = new Game(data.position.board);
    this.game = this.own;
    this.source = "own";
    /** Set while the game plays by itself. @type {number | undefined} */
    this.timer = undefined;
    this.board = new BoardView(this.game, (cell) => this.reply(cell));
    this.connectControls();
  }

  connectControls() {
    for (const id of ["undo", "back"]) onPress(id, () => this.seek(this.game.at - 1));
    for (const id of ["redo", "forward"]) onPress(id, () => this.seek(this.game.at + 1));
    onPress("first", () => this.seek(0));
    onPress("last", () => this.seek(Infinity));
    onPress("run", () => this.toggleRunning());
    onPress("restart", () => this.start(new Game(this.game.board)));
    onPress("share", () => copyFrom(byId("share"), location.href));
    onPress("own", () => this.replay("own", this.own));
    onPress("random", () => this.replay("random", randomGame(this.game.board)));
    onPress("longest", () => {
      const game = new Game("square");
      game.replyAll(data.longest);
      this.replay("longest", game);
    });
    if (!data.longestIsKnown) fill("longest", "Longest found");
    byId("heights").addEventListener("change", () => this.draw());
    byId("speed").addEventListener("change", () => this.timer && this.schedule());
    fill("square-option", `${square.width} × ${square.height} board`);
    byId("board-kind").addEventListener("change", () => {
      const game = new Game(/** @type {Board} */ (field("board-kind").value));
      game.replyAll(this.game.turn.breaker);
      this.start(game);
    });
    // After a click, Space should play or pause, not press the same control again.
    byId("controls").addEventListener("click", ({ detail, target }) => {
      if (detail) /** @type {Element} */ (target).closest("button")?.blur();
    });
  }

  /** Makes a game the user's own, without drawing it. @param {Game} game */
  adopt(game) {
    this.pause();
    this.game = this.own = game;
    this.source = "own";
  }

  /** @param {Game} game */
  start(game) {
    this.adopt(game);
    this.update();
  }

  /** @param {Cell} cell */
  reply(cell) {
    const game = this.game.branch();
    const reason = game.reply(cell);
    if (reason)
      showRefusal(`${reason} ${game.turn.finished ? "Undo or restart to try again." : "Pick a free cell."}`);
    else this.start(game);
  }

  /** @param {number} at */
  seek(at) {
    this.pause();
    this.game.seek(at);
    this.update();
  }

  /** @param {string} source @param {Game} game */
  replay(source, game) {
    this.source = source;
    this.game = game;
    this.pause();
    // The user's game comes back as it was left, to be played on.
    if (source !== "own") this.run(0);
    this.update();
  }

  toggleRunning() {
    if (this.timer) this.pause();
    else this.run(this.game.at < this.game.replies.length ? this.game.at + 1 : 0);
    this.update();
  }

  /** Shows a turn, and goes on from it by itself. @param {number} at */
  run(at) {
    this.game.seek(at);
    if (at < this.game.replies.length) this.schedule();
    else this.pause();
  }

  schedule() {
    this.pause();
    this.timer = setTimeout(
      () => {
        this.run(this.game.at + 1);
        this.update();
      },
      Number(field("speed").value),
    );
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

  update() {
    this.draw();
    this.changed();
  }

  draw() {
    const { game } = this;
    this.board.draw(game, field("heights").checked);
    byId("heights-key").hidden = !field("heights").checked;
    showStatus(game);
    explain(game, (child) => this.board.preview(child));
    showMoves(game, (at) => this.seek(at));
    for (const id of ["undo", "back", "first"]) enable(id, game.at > 0);
    for (const id of ["redo", "forward", "last"]) enable(id, game.at < game.replies.length);
    for (const id of ["run", "restart"]) enable(id, game.replies.length > 0);
    for (const id of ["own", "longest", "random"])
      byId(id).setAttribute("aria-pressed", `${id === this.source}`);
    byId("run").setAttribute("aria-label", this.timer ? "Pause" : "Play");
    field("board-kind").value = game.board;
  }
}
