// The board of the game: its layers, its pointer and its keyboard cursor.

import { byId, fill, svg } from "../parts/dom.js";
import {
  UNIT,
  axes,
  breakerStone,
  gridLines,
  ground,
  makerStone,
  onCell,
  pivotMark,
  region,
  regionOf,
  tile,
  viewBox,
} from "../parts/draw.js";
import { inBox, sameCell } from "../proof/grid.js";
import { given, takenCells } from "../game/policy.js";
import { cellText } from "../proof/words.js";
/** @import { PlacedCard } from "../proof/deck.js" */
/** @import { Game } from "../game/game.js" */
/** @import { Cell } from "../proof/grid.js" */

/** @type {Record<string, Cell | undefined>} */
const ARROW_STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @type {(game: Game) => SVGElement[]} */
function heightMarks(game) {
  const options = game.options();
  const heights = options.map(({ height }) => height);
  const [low, high] = [Math.min(...heights), Math.max(...heights)];
  // One shade for each height and a bare label for each cell: there are hundreds, at every move.
  const shades = [...new Set(heights)]
    .filter((level) => level > low)
    .map((level) => {
      const shade = regionOf(
        options.filter(({ height }) => height === level).map(({ cell }) => cell),
        "heat",
      );
      shade.setAttribute("fill-opacity", `${(0.8 * (level - low)) / (high - low)}`);
      return shade;
    });
  const labels = options.map(({ cell: [x, y], height }) => {
    const kind = height === high && high > low ? "height best" : "height";
    return svg(
      "text",
      { class: kind, x: (x + 0.5) * UNIT, y: -(y + 0.5) * UNIT, "data-cell": `${x},${y}` },
      `${height}`,
    );
  });
  return [...shades, ...labels];
}

/** @type {(game: Game) => SVGElement[]} */
function stoneMarks({ turn, view }) {
  const { maker, breaker, card, finished } = turn;
  /** @param {Cell} cell */
  const required = (cell) => !finished && (card.requirement.has(cell) || sameCell(cell, card.pivot));
  const first = [
    ...given.breaker.map((cell) => ({ cell, mark: breakerStone(cell, "") })),
    ...given.maker.map((cell) => ({ cell, mark: makerStone(cell, "", maker.length > 0 && required(cell)) })),
  ];
  const stones = [
    ...breaker.map((cell, index) => ({ cell, mark: breakerStone(cell, `${index + 1}`) })),
    ...maker.map((cell, index) => ({ cell, mark: makerStone(cell, `${index + 1}`, required(cell)) })),
  ];
  for (const { cell, mark } of [...first, ...stones]) {
    mark.classList.toggle("winning", finished?.some((other) => sameCell(cell, other)) ?? false);
  }
  stones[breaker.length - 1]?.mark.classList.add("latest");
  stones.at(-1)?.mark.append(tile(24.4, 5.6, "last"));
  return [...first, ...stones].filter(({ cell }) => inBox(view, cell)).map(({ mark }) => mark);
}

export class BoardView {
  /** @param {Game} game @param {(cell: Cell) => void} choose called with the cell that the user picks */
  constructor(game, choose) {
    this.game = game;
    this.cursor = game.turn.card.pivot;
    this.element = /** @type {SVGSVGElement} */ (/** @type {Element} */ (byId("board")));
    // A click leaves the focus off the board, so that the arrow keys go on stepping through the game.
    this.element.addEventListener("mousedown", (event) => {
      event.preventDefault();
      /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
    });
    this.element.addEventListener("click", (event) => this.pointAt(event) && choose(this.cursor));
    this.element.addEventListener("mousemove", (event) => this.pointAt(event));
    this.element.addEventListener("focus", () => this.moveCursor(this.cursor));
    this.element.addEventListener("keydown", (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      const step = ARROW_STEPS[event.key];
      if (step) this.moveCursor([this.cursor[0] + step[0], this.cursor[1] + step[1]]);
      else if (event.key === "Enter" || event.key === " ") choose(this.cursor);
      else return;
      event.preventDefault();
    });
  }

  /** @param {MouseEvent} event */
  pointAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.element.getScreenCTM()?.inverse());
    return this.moveCursor([Math.floor(x / UNIT), Math.floor(-y / UNIT)]);
  }

  /** Returns whether the cell is on view. @param {Cell} cell */
  moveCursor(cell) {
    if (!inBox(this.game.view, cell)) return false;
    this.cursor = cell;
    fill("cursor-layer", onCell(cell, "cursor", svg("circle", { r: 9.6 }), tile(UNIT + 2, 4, "focus")));
    if (document.activeElement === this.element) {
      const option = this.game.options().find((option) => sameCell(option.cell, cell));
      fill(
        "cursor-words",
        `${cellText(cell)}, ${option ? `free, leaves height ${option.height}` : "not free"}`,
      );
    }
    return true;
  }

  /** @param {Game} game @param {boolean} withHeights */
  draw(game, withHeights) {
    this.game = game;
    const { view, turn } = game;
    if (!inBox(view, this.cursor)) this.moveCursor(turn.card.pivot);
    const { labels, gutter } = axes(view);
    const before = game.turns[game.at - 1]?.card.envelope;
    const envelopes = [...(before ? [region(before, "before")] : []), region(turn.card.envelope, "envelope")];
    this.element.setAttribute("viewBox", viewBox(view, gutter));
    this.element.classList.toggle("won", Boolean(turn.finished));
    this.element.classList.toggle("plane", game.board === "plane");
    fill("ground-layer", ground(view), ...(turn.finished ? [] : envelopes), gridLines(view), labels);
    fill("height-layer", ...(withHeights ? heightMarks(game) : []));
    fill("stone-layer", ...(turn.finished ? [regionOf(turn.finished, "finished")] : []), ...stoneMarks(game));
    this.preview(undefined);
  }

  /** Lays one child over the position, or none. @param {PlacedCard | undefined} child */
  preview(child) {
    const isFree = child && !takenCells(this.game.turn).has(child.pivot);
    fill(
      "preview-layer",
      ...(child ? [region(child.envelope, "preview")] : []),
      ...(isFree ? [pivotMark(child.pivot)] : []),
    );
  }
}
