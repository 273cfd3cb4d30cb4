// Picking a cell of the board, with a mouse, a finger or the keys.

import { refusal } from "../game/policy.js";
import { byId, fill, svg } from "../parts/dom.js";
import { Drawing, UNIT, tile } from "../parts/draw.js";
import { hideNotice, showNotice } from "../parts/notice.js";
import { cellsOf, inBox, sameCell } from "../proof/grid.js";
import { cellText } from "../proof/words.js";
/** @import { Game } from "../game/game.js" */
/** @import { Cell } from "../proof/grid.js" */

/** @type {Record<string, Cell | undefined>} */
const ARROW_STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** In pixels. A finger can miss a smaller cell, so there a first tap only aims. */
const FINGER_WIDTH = 44;

export class Cursor {
  /**
   * @param {Game} game
   * @param {{hold: () => void, choose: (cell: Cell) => void, describe: (cell: Cell) => string}} view
   *   `hold` stops a replay, `choose` plays a cell, and `describe` says what a free one leads to.
   */
  constructor(game, view) {
    this.game = game;
    this.view = view;
    this.cell = game.turn.card.pivot;
    /** The cell that a finger has aimed at. @type {Cell | undefined} */
    this.aimed = undefined;
    this.byFinger = false;
    this.board = /** @type {SVGSVGElement} */ (/** @type {Element} */ (byId("board")));
    this.board.addEventListener("pointerdown", (event) => (this.byFinger = event.pointerType === "touch"));
    // A click leaves the focus off the board, so that the arrow keys go on stepping through the game.
    this.board.addEventListener("mousedown", (event) => {
      event.preventDefault();
      /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
    });
    this.board.addEventListener("click", (event) => this.pointAt(event) && this.click(event.detail > 1));
    this.board.addEventListener("mousemove", (event) => this.pointAt(event));
    this.board.addEventListener("focus", () => this.move(this.cell));
    this.board.addEventListener("keydown", (event) => this.press(event));
  }

  /** @param {Game} game */
  follow(game) {
    const sameView = game.board === this.game.board;
    this.game = game;
    // The prompt to tap again goes with the crosshair.
    if (this.aimed) hideNotice();
    this.aimed = undefined;
    fill("aim-layer");
    if (!sameView && !this.move(this.cell)) this.move(game.turns[0].card.pivot);
  }

  /** Why the cell under the cursor cannot be played, if it cannot. */
  obstacle() {
    return refusal(this.game.board, this.game.turn, this.cell);
  }

  /** @param {boolean} repeated whether it is the second of a double click, whose first may have played */
  click(repeated) {
    const { cell, aimed } = this;
    const isSmall = UNIT * (this.board.getScreenCTM()?.a ?? 1) < FINGER_WIDTH;
    const confirmed = !this.byFinger || !isSmall || (aimed && sameCell(aimed, cell));
    if (this.obstacle() && repeated) return;
    if (this.obstacle() || confirmed) this.view.choose(cell);
    else this.aim(cell);
  }

  /** @param {Cell} cell */
  aim(cell) {
    this.view.hold();
    this.aimed = cell;
    const drawing = new Drawing(this.game.view);
    const cross = cellsOf(drawing.box).filter(([x, y]) => x === cell[0] || y === cell[1]);
    fill(
      "aim-layer",
      drawing.region(cross, "cross"),
      drawing.onCell(cell, "aimed", svg("circle", { r: 9.6 })),
    );
    showNotice("Tap the cell again, or pick another.", `Claim ${cellText(cell)}`, () =>
      this.view.choose(cell),
    );
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const step = ARROW_STEPS[event.key];
    if (step) this.move([this.cell[0] + step[0], this.cell[1] + step[1]]);
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (!event.repeat) this.view.choose(this.cell);
    event.preventDefault();
  }

  /** @param {MouseEvent} event */
  pointAt({ clientX, clientY }) {
    const point = new DOMPoint(clientX, clientY).matrixTransform(this.board.getScreenCTM()?.inverse());
    return this.move(new Drawing(this.game.view).cellUnder(point));
  }

  /** Returns whether the cell is on view. @param {Cell} cell */
  move(cell) {
    if (!inBox(this.game.view, cell)) return false;
    this.cell = cell;
    const marks = [svg("circle", { r: 9.6 }), tile(UNIT + 2, 4, "focus")];
    fill("cursor-layer", new Drawing(this.game.view).onCell(cell, "cursor", ...marks));
    if (document.activeElement === this.board)
      fill("cursor-words", this.obstacle() ?? `${cellText(cell)} is free. ${this.view.describe(cell)}`);
    return true;
  }
}
