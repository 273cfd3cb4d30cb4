// A card's intersection table, and the picture that steps through it.

import { cardLayers } from "../parts/card-parts.js";
import { hasGuards, nameOf } from "../proof/deck.js";
import { byId, enable, fill, markRow, onPress, selectableRow } from "../parts/dom.js";
import { Drawing } from "../parts/draw.js";
import { sameCell, squared } from "../proof/grid.js";
import { counted } from "../proof/words.js";
/** @import { PlacedCard } from "../proof/deck.js" */
/** @import { Cell } from "../proof/grid.js" */

/** @typedef {{placements: PlacedCard[], common: Cell[]}} TableRow `common` leaves the pivot out. */

/**
 * The placements of each card among the children. With guards the order matters, so only neighbours
 * that have none share a row.
 * @type {(card: PlacedCard) => PlacedCard[][]}
 */
function groupedChildren(card) {
  /** @type {PlacedCard[][]} */
  const groups = [];
  const isOrdered = hasGuards(card.node);
  for (const child of card.children()) {
    const group = (isOrdered ? groups.slice(-1) : groups).find(
      ([{ node, guards }]) => node === child.node && !guards.length && !child.guards.length,
    );
    if (group) group.push(child);
    else groups.push([child]);
  }
  return groups;
}

/** @type {(card: PlacedCard) => TableRow[]} */
function tableRows(card) {
  let common = card.envelope().filter((cell) => !sameCell(cell, card.pivot));
  return groupedChildren(card).map((placements) => {
    common = common.filter((cell) => placements.every((child) => child.isKilledBy(cell)));
    return { placements, common };
  });
}

/** @type {(rows: TableRow[], step: number) => string} */
function stepWords(rows, step) {
  if (!rows.length) return "A base has no children: its pivot completes a copy.";
  if (!step)
    return "To stop Maker, a reply would have to lie in the envelope of every child. Add the children row by row, and watch the common cells shrink.";
  const { placements, common } = rows[step - 1];
  const [{ node, guards }] = placements;
  const guarded = guards.length ? ` and its ${counted(guards.length, "guard")}` : "";
  const added = `With ${counted(placements.length, "placement")} of card ${nameOf(node)}${guarded}`;
  if (step < rows.length)
    return `${added}, the envelopes so far share ${counted(common.length, "cell")} besides the pivot.`;
  if (!common.length) return `${added}, no common cell is left but the pivot. Every reply misses some child.`;
  return `${added}, only the pivot and ${counted(common.length, "cell")} of the requirement are still common. Maker owns those, so every reply misses some child.`;
}

export class IntersectionView {
  /** @param {PlacedCard} card @param {() => void} changed called when the user takes a step */
  constructor(card, changed) {
    this.changed = changed;
    this.card = card;
    /** @type {TableRow[]} */
    this.rows = [];
    /** How many rows are taken in. */
    this.step = 0;
    onPress("step-back", () => this.seek(this.step - 1));
    onPress("step-forward", () => this.seek(this.step + 1));
  }

  /** @param {PlacedCard} card @param {number} step */
  show(card, step) {
    this.card = card;
    this.rows = tableRows(card);
    const rows = this.rows.map(({ placements, common }, index) => {
      const [{ node }] = placements;
      const figures = [
        node.requirement.length,
        placements[0].envelope().length,
        node.height,
        placements.length,
        common.length,
      ];
      return selectableRow([nameOf(node), ...figures.map(String)], `Step to card ${nameOf(node)}`, () =>
        this.seek(index + 1),
      );
    });
    fill("table-rows", ...rows);
    byId("table-and-key").hidden = !rows.length;
    this.draw(step);
  }

  /** @param {number} step */
  seek(step) {
    this.draw(step);
    this.changed();
  }

  /** @param {number} step */
  draw(step) {
    const { card, rows } = this;
    this.step = Math.max(0, Math.min(step, rows.length));
    const row = rows[this.step - 1];
    const drawing = new Drawing(squared(card.node.box));
    const added = row?.placements.map((child) =>
      drawing.region([...child.envelope(), ...child.guards], "added"),
    );
    const marks = row ? [...added, drawing.region(row.common, "common")] : [];
    const { labels, viewBox } = drawing.axes(byId("card-picture"));
    byId("card-picture").setAttribute("viewBox", viewBox);
    fill("card-picture", ...cardLayers(card, drawing, ...marks), labels);
    fill("step-words", stepWords(rows, this.step));
    markRow("table-rows", this.step - 1);
    enable("step-back", this.step > 0);
    enable("step-forward", this.step < rows.length);
  }
}
