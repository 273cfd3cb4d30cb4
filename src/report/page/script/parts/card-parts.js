// A card as the views show it: a picture, a link and a source line.

import { data, sourceLine } from "../proof/data.js";
import { cards, nameOf } from "../proof/deck.js";
import { html } from "./dom.js";
import { gridLines, ground, makerStone, picture, pivotMark, region, regionOf } from "./draw.js";
/** @import { PlacedCard } from "../proof/deck.js" */
/** @import { Box } from "../proof/grid.js" */
/** @import { DeckNode } from "../proof/unpack.js" */

/** @type {(node: DeckNode, word?: string) => HTMLElement} */
export function cardLink(node, word = "card ") {
  return html("a", { href: `#cards&card=${nameOf(node)}` }, word.replace(" ", "\u00a0") + nameOf(node));
}

/** The layers of a full picture. @type {(card: PlacedCard, box: Box, ...beneathStones: SVGElement[]) => SVGElement[]} */
export function cardLayers(card, box, ...beneathStones) {
  const stones = card.requirement.cells.map((cell) => makerStone(cell, "", true));
  const envelope = region(card.envelope, "envelope");
  return [ground(box), envelope, gridLines(box), ...beneathStones, ...stones, pivotMark(card.pivot)];
}

/** @type {(card: PlacedCard, box: Box, ...marks: SVGElement[]) => SVGElement} */
export function thumbnail(card, box, ...marks) {
  const sets = [
    region(card.envelope, "envelope"),
    region(card.requirement, "owned"),
    regionOf([card.pivot], "next"),
  ];
  return picture(box, { class: "thumbnail", "aria-hidden": true }, ...sets, ...marks);
}

/** Where the `part`-th parenthesis opens and closes. @type {(text: string, part: number) => [number, number]} */
function inlineSpan(text, part) {
  const start = [...text.matchAll(/\(/g)][part - 1].index;
  let end = start + 1;
  for (let depth = 1; depth > 0 && end < text.length; end++)
    depth += Number(text[end] === "(") - Number(text[end] === ")");
  return [start, end];
}

/** The line of the file that defines a node, with an inline combination marked. @param {DeckNode} node */
export function sourceBlock(node) {
  const { line } = cards[node.number];
  if (!line)
    return html("p", { class: "note" }, "A base has no source line: it is the shape with one cell missing.");
  const text = sourceLine(node.number, line);
  const code = html("code", { tabindex: 0 }, text);
  if (node.part && data.file.format === "cards") {
    const [start, end] = inlineSpan(text, node.part);
    const mark = html("mark", {}, text.slice(start, end));
    code.replaceChildren(text.slice(0, start), mark, text.slice(end));
    // A long line scrolls, and has no layout until the caller has put it on the page.
    requestAnimationFrame(() => (code.scrollTop = mark.offsetTop));
  }
  return html("div", { class: "source" }, html("span", {}, `Line ${line}`), code);
}
