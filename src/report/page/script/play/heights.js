// Heights: on each free cell, how long the game can last after a reply there.

import { Outlook } from "../game/outlook.js";
import { byId, fill, svg } from "../parts/dom.js";
import { Drawing } from "../parts/draw.js";
import { sameCell } from "../proof/grid.js";
import { counted } from "../proof/words.js";
/** @import { Game } from "../game/game.js" */
/** @import { Forecast } from "../game/outlook.js" */
/** @import { Cell } from "../proof/grid.js" */

/** The positions searched between two turns of the browser, times the cells on view: about 10 ms. */
const WORK_PER_SLICE = 30_000;
const SLICES_PER_PICTURE = 20;
/** After these, what is still a bound stays one. */
const MOST_SLICES = 100;

/** @type {(forecasts: Forecast[], drawing: Drawing) => SVGElement[]} */
function forecastMarks(forecasts, drawing) {
  const most = Math.max(...forecasts.map(({ claims }) => claims));
  /** No other cell beats these, whatever a bound turns out to be. @param {Forecast} forecast */
  const lastsLongest = ({ claims, exact }) => exact && claims === most && claims > 1;
  // A bare label for each cell: there are hundreds, at every move.
  const labels = forecasts.map((forecast) => {
    const { cell, claims, exact } = forecast;
    const [x, y] = drawing.centre(cell);
    const [kind, label] = !exact
      ? ["bound", `≤${claims}`]
      : claims === 1
        ? ["lost", "×"]
        : [lastsLongest(forecast) ? "best" : "", `${claims}`];
    return svg("text", { class: `height ${kind}`, x, y, "data-cell": `${cell}` }, label);
  });
  const best = forecasts.filter(lastsLongest).map(({ cell }) => cell);
  return [drawing.region(best, "heat"), ...labels];
}

export class HeightsView {
  constructor() {
    /** @type {Outlook | undefined} */
    this.outlook = undefined;
    /** @type {number | undefined} */
    this.timer = undefined;
  }

  /** @param {Game | undefined} game none turns the numbers off */
  show(game) {
    if (game && game.turn === this.outlook?.turn) return;
    clearTimeout(this.timer);
    this.outlook = game && new Outlook(game);
    byId("heights-key").hidden = !game;
    if (this.outlook) this.search(this.outlook, 0);
    else fill("height-layer");
  }

  /** @param {Outlook} outlook @param {number} slice */
  search(outlook, slice) {
    const { view, cells } = outlook.game;
    const settled = outlook.advance(Math.ceil(WORK_PER_SLICE / cells.length));
    const over = settled || slice === MOST_SLICES;
    if (!over) this.timer = setTimeout(() => this.search(outlook, slice + 1));
    if (!over && slice % SLICES_PER_PICTURE) return;
    fill("height-layer", ...forecastMarks([...outlook.forecasts.values()], new Drawing(view)));
    byId("height-layer").setAttribute("aria-busy", `${!over}`);
    byId("bound-key").hidden = settled;
    fill(
      "bound-words",
      over ? "There are too many games to try them all." : "The games are still being tried.",
    );
  }

  /** A cell's number in words, if it has one. @param {Cell} cell */
  describe(cell) {
    const forecast = [...(this.outlook?.forecasts.values() ?? [])].find((other) =>
      sameCell(other.cell, cell),
    );
    if (!forecast) return "";
    if (forecast.claims === 1) return "It loses at once.";
    return `Maker then needs ${forecast.exact ? "" : "at most "}${counted(forecast.claims, "move")}.`;
  }
}
