// The picture of the game on show.

import { given, liveCells, takenCells } from "../game/policy.js";
import { nearestCopies } from "../game/race.js";
import { byId, fill } from "../parts/dom.js";
import { Drawing, tile } from "../parts/draw.js";
import { data } from "../proof/data.js";
import { hasCell, inBox } from "../proof/grid.js";
/** @import { Game } from "../game/game.js" */
/** @import { PlacedCard } from "../proof/deck.js" */
/** @import { Cell } from "../proof/grid.js" */

/** @type {(game: Game, drawing: Drawing) => SVGElement[]} */
function stoneMarks({ turn, view }, drawing) {
  const { maker, breaker, card, finished } = turn;
  const required = finished || !maker.length ? [] : [...card.requirement(), card.pivot];
  /** @type {(cell: Cell, label: string) => {cell: Cell, mark: SVGElement}} */
  const ofMaker = (cell, label) => ({ cell, mark: drawing.makerStone(cell, label, hasCell(required, cell)) });
  /** @type {typeof ofMaker} */
  const ofBreaker = (cell, label) => ({ cell, mark: drawing.breakerStone(cell, label) });
  const played = [
    ...breaker.map((cell, index) => ofBreaker(cell, `${index + 1}`)),
    ...maker.map((cell, index) => ofMaker(cell, `${index + 1}`)),
  ];
  played[breaker.length - 1]?.mark.classList.add("latest");
  played.at(-1)?.mark.append(tile(24.4, 5.6, "last"));
  const stones = [
    ...given.breaker.map((cell) => ofBreaker(cell, "")),
    ...given.maker.map((cell) => ofMaker(cell, "")),
    ...played,
  ];
  for (const { cell, mark } of stones) mark.classList.toggle("winning", hasCell(finished ?? [], cell));
  return stones.filter(({ cell }) => inBox(view, cell)).map(({ mark }) => mark);
}

/** Lays one child over the position, or none. @type {(game: Game, child?: PlacedCard) => void} */
export function previewChild(game, child) {
  const drawing = new Drawing(game.view);
  const pivot = child && !takenCells(game.turn).has(child.pivot) ? drawing.pivotMark(child.pivot) : "";
  fill(
    "preview-layer",
    child ? drawing.region([...child.envelope(), ...child.guards], "preview") : "",
    pivot,
  );
}

/** @type {(game: Game) => void} */
export function drawBoard(game) {
  const { turn } = game;
  const [board, drawing, before] = [byId("board"), new Drawing(game.view), game.turns[game.at - 1]];
  const { labels, viewBox } = drawing.axes(board);
  const envelopes = turn.finished
    ? []
    : [
        before ? drawing.region(liveCells(before), "before") : "",
        drawing.region(liveCells(turn), "envelope"),
      ];
  board.setAttribute("viewBox", viewBox);
  board.classList.toggle("won", Boolean(turn.finished));
  board.classList.toggle("plane", game.board === "plane");
  const holes = game.board === "square" && given.holes ? drawing.region(given.holes, "holes") : "";
  const [rival] = data.strong && !turn.finished ? nearestCopies(game.board, turn.maker, turn.breaker) : [];
  const race = rival ? drawing.region(rival.cells, "rival") : "";
  fill("ground-layer", drawing.ground(), ...envelopes, drawing.gridLines(), holes, race, labels);
  fill(
    "stone-layer",
    turn.finished ? drawing.region(turn.finished, "finished") : "",
    ...stoneMarks(game, drawing),
  );
  previewChild(game);
}
