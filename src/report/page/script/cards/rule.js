// The combination rule, told with a double threat from this certificate.

import { cardLayers, cardLink } from "../parts/card-parts.js";
import { childrenOf, nodes, placeCard } from "../proof/deck.js";
import { byId, fill, html } from "../parts/dom.js";
import { dotMark, gridLines, ground, makerStone, picture, region, regionOf } from "../parts/draw.js";
import { boxAround, sameCell, widened } from "../proof/grid.js";
import { shapeName } from "../proof/words.js";
/** @import { Content } from "../parts/dom.js" */

/** The first card whose two children each win at a different free cell. */
function doubleThreat() {
  for (const node of nodes) {
    if (node.height !== 2 || node.children.length !== 2) continue;
    // Lying on its side, it suits a row of pictures.
    const { width, height } = boxAround(node.envelope());
    const card = placeCard(node, { symmetry: height > width ? 1 : 0, shift: [0, 0] });
    const threats = childrenOf(card);
    if (threats.every(({ pivot }) => !card.requirement.has(pivot) && !sameCell(pivot, card.pivot)))
      return { card, threats };
  }
  return undefined;
}

export function showRule() {
  const example = doubleThreat();
  byId("rule-steps").hidden = !example;
  if (!example) return;
  const { card, threats } = example;
  const box = widened(boxAround(card.envelope.cells), 1);
  const stones = [...card.requirement.cells, card.pivot];
  const dots = threats.map(({ pivot }) => dotMark(pivot));
  /** @type {(title: string, layers: SVGElement[], ...words: Content[]) => HTMLElement} */
  const step = (title, layers, ...words) => {
    const drawing = picture(box, { role: "img", "aria-label": title }, ...layers);
    return html("li", {}, drawing, html("h3", {}, title), html("p", {}, ...words));
  };
  /** @param {number} index */
  const threat = (index) => {
    const { requirement, envelope, pivot } = threats[index];
    const owned = stones.map((cell) => makerStone(cell, "", requirement.has(cell)));
    return [ground(box), region(envelope, "envelope"), gridLines(box), ...owned, dotMark(pivot)];
  };
  const shared = threats[0].envelope.cells.filter((cell) => threats[1].envelope.has(cell));
  const both = [ground(box), ...threats.map(({ envelope }) => region(envelope, "envelope")), gridLines(box)];
  both.push(...stones.map((cell) => makerStone(cell, "", false)), ...dots, regionOf(shared, "common over"));
  fill(
    "rule-steps",
    step(
      "One threat",
      threat(0),
      `With these stones, Maker completes ${shapeName} at the dot. That is a card of height\u00a01.`,
    ),
    step("Another threat", threat(1), "The same stones make a second threat, with an envelope of its own."),
    step(
      "No reply stops both",
      both,
      "Maker owns every cell that the two envelopes share (hatched). Any reply misses one of them.",
    ),
    step(
      "A new card",
      cardLayers(card, box),
      "So a move earlier, Maker wins by claiming the star, the pivot. This is ",
      cardLink(card.node),
      ", of height\u00a02.",
    ),
  );
}
