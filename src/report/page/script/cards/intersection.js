// A card's intersection table, and the picture that steps through it.

import { cardLayers } from "../parts/card-parts.js";
import { childrenOf, nameOf } from "../proof/deck.js";
import { byId, enable, fill, markRow, onPress, selectableRow } from "../parts/dom.js";
import { axes, region, regionOf, viewBox } from "../parts/draw.js";
import { boxAround, sameCell, squared } from "../proof/grid.js";
import { cellText, counted } from "../proof/words.js";
/** @import { PlacedCard } from "../proof/deck.js" */
/** @import { Cell } from "../proof/grid.js" */

/** @typedef {{placements: PlacedCard[], common: Cell[]}} TableRow `common` leaves the pivot out. */

/** One row for each card among the children, in printed order. @type {(card: PlacedCard) => TableRow[]} */
function tableRows(card) {
  const children = childrenOf(card);
  let common = card.envelope.cells.filter((cell) => !sameCell(cell, card.pivot));
  return [...new Set(children.map(({ node }) => node))].map((node) => {
    const placements = children.filter((child) => child.node === node);
    common = common.filter((cell) => placements.every(({ envelope }) => envelope.has(cell)));
    return { placements, common };
  });
}

/** @type {(rows: TableRow[], step: number) => string} */
function stepWords(rows, step) {
  if (!rows.length) return "A base has no children: its pivot completes the shape.";
  if (!step)
    return "A reply would have to lie in the envelope of every child. Add the children row by row, and watch the common cells shrink.";
  const { placements, common } = rows[step - 1];
  const added = `With ${counted(placements.length, "placement")} of card ${nameOf(placements[0].node)}`;
  if (step < rows.length)
    return `${added}, the envelopes so far share ${counted(common.length, "cell")} besides the pivot.`;
  if (!common.length) return `${added}, no common cell is left but the pivot. Every reply misses some child.`;
  return `${added}, only the pivot and ${counted(common.length, "cell")} of the requirement are still common. Maker owns those, so every reply misses some child.`;
}

export class IntersectionView {
  /** @param {PlacedCard} card */
  constructor(card) {
    this.card = card;
    /** @type {TableRow[]} */
    this.rows = [];
    /** How many rows are taken in. */
    this.step = 0;
    onPress("step-back", () => this.seek(this.step - 1));
    onPress("step-forward", () => this.seek(this.step + 1));
  }

  /** @param {PlacedCard} card */
  show(card) {
    this.card = card;
    this.rows = tableRows(card);
    const rows = this.rows.map(({ placements, common }, index) => {
      const [{ node, envelope }] = placements;
      const requirement =
        node.requirement.length === 1
          ? cellText(node.requirement[0])
          : counted(node.requirement.length, "cell");
      const figures = [envelope.cells.length, node.height, placements.length, common.length].map(String);
      return selectableRow([nameOf(node), requirement, ...figures], `Step to card ${nameOf(node)}`, () =>
        this.seek(index + 1),
      );
    });
    fill("table-rows", ...rows);
    byId("table").hidden = !rows.length;
    this.seek(0);
  }

  /** @param {number} step */
  seek(step) {
    const { card, rows } = this;
    this.step = Math.max(0, Math.min(step, rows.length));
    const row = rows[this.step - 1];
    const marks = row
      ? [...row.placements.map(({ envelope }) => region(envelope, "added")), regionOf(row.common, "common")]
      : [];
    const box = squared(boxAround(card.envelope.cells));
    const { labels, gutter } = axes(box);
    byId("card-picture").setAttribute("viewBox", viewBox(box, gutter));
    fill("card-picture", ...cardLayers(card, box, ...marks), labels);
    fill("step-words", stepWords(rows, this.step));
    markRow("table-rows", this.step - 1);
    enable("step-back", this.step > 0);
    enable("step-forward", this.step < rows.length);
  }
}
