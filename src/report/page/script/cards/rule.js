// The combination rule, told with a double threat from this certificate.

import { cardLayers, cardLink } from "../parts/card-parts.js";
import { PlacedCard, anyGuards, hasGuards, inlineExample, nameOf, nodes } from "../proof/deck.js";
import { byId, fill, html } from "../parts/dom.js";
import { Drawing } from "../parts/draw.js";
import { boxAround, hasCell, widened } from "../proof/grid.js";
import { targetName } from "../proof/words.js";
/** @import { Content } from "../parts/dom.js" */

/** The first card whose two children each win at a different free cell. */
function doubleThreat() {
  for (const node of nodes) {
    if (node.height !== 2 || node.children.length !== 2 || hasGuards(node)) continue;
    // Lying on its side, it suits a row of pictures.
    const { width, height } = node.box;
    const card = new PlacedCard(node, { symmetry: height > width ? 1 : 0, shift: [0, 0] });
    const threats = card.children();
    if (threats.every(({ pivot }) => !hasCell([...card.requirement(), card.pivot], pivot)))
      return { card, threats };
  }
  return undefined;
}

export function showRule() {
  for (const id of ["guards-note", "guards-key"]) byId(id).hidden = !anyGuards;
  for (const note of document.querySelectorAll(".if-inline")) note.toggleAttribute("hidden", !inlineExample);
  for (const slot of document.querySelectorAll(".inline-example"))
    if (inlineExample)
      slot.append(
        `${nameOf(inlineExample)} is the first that is written inside the line of card ${inlineExample.number}.`,
      );
  const example = doubleThreat();
  byId("rule-steps").hidden = !example;
  if (!example) return;
  const { card, threats } = example;
  const drawing = new Drawing(widened(boxAround(card.envelope()), 1));
  const stones = [...card.requirement(), card.pivot];
  /** @type {(title: string, layers: SVGElement[], ...words: Content[]) => HTMLElement} */
  const step = (title, layers, ...words) => {
    const picture = drawing.picture({ role: "img", "aria-label": title }, ...layers);
    return html("li", {}, picture, html("h3", {}, title), html("p", {}, ...words));
  };
  /** @param {PlacedCard[]} shown */
  const threatLayers = (...shown) => [
    drawing.ground(),
    ...shown.map((threat) => drawing.region(threat.envelope(), "envelope")),
    drawing.gridLines(),
    ...stones.map((cell) =>
      drawing.makerStone(cell, "", shown.length === 1 && hasCell(shown[0].requirement(), cell)),
    ),
    ...shown.map(({ pivot }) => drawing.dotMark(pivot)),
  ];
  const shared = threats[0].envelope().filter((cell) => threats[1].covers(cell));
  fill(
    "rule-steps",
    step(
      "One threat",
      threatLayers(threats[0]),
      `With these stones and the move, Maker completes ${targetName} at the dot. That is a card of height\u00a01.`,
    ),
    step(
      "Another threat",
      threatLayers(threats[1]),
      "The same stones make a second threat, with an envelope of its own.",
    ),
    step(
      "No reply stops both",
      [...threatLayers(...threats), drawing.region(shared, "common over")],
      "Maker owns every cell that the two envelopes share (hatched). So any reply misses one envelope.",
    ),
    step(
      "A new card",
      cardLayers(card, drawing),
      "So a move earlier, Maker wins by claiming the star, the pivot. This is ",
      cardLink(card.node),
      ", of height\u00a02.",
    ),
  );
}
