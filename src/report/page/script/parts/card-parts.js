// A card as the views show it: a picture, a link and a source line.

import { data, sourceLine } from "../proof/data.js";
import { cards, isInline, nameOf, partOf } from "../proof/deck.js";
import { html } from "./dom.js";
/** @import { PlacedCard } from "../proof/deck.js" */
/** @import { Drawing } from "./draw.js" */
/** @import { DeckNode } from "../proof/unpack.js" */

/** @type {(node: DeckNode) => string} */
export const cardAddress = (node) => `#cards&card=${nameOf(node)}`;

/** @type {(node: DeckNode, word?: string) => HTMLElement} */
export function cardLink(node, word = "card\u00a0") {
  return html("a", { href: cardAddress(node) }, word + nameOf(node));
}

/** The layers of a full picture. @type {(card: PlacedCard, drawing: Drawing, ...beneathStones: SVGElement[]) => SVGElement[]} */
export function cardLayers(card, drawing, ...beneathStones) {
  const stones = card.requirement().map((cell) => drawing.makerStone(cell, "", true));
  const beneath = [drawing.ground(), drawing.region(card.envelope(), "envelope"), drawing.gridLines()];
  return [...beneath, ...beneathStones, ...stones, drawing.pivotMark(card.pivot)];
}

/** @type {(card: PlacedCard, drawing: Drawing, ...marks: SVGElement[]) => SVGElement} */
export function thumbnail(card, drawing, ...marks) {
  const sets = [
    drawing.region(card.envelope(), "envelope"),
    ...(card.guards.length ? [drawing.region(card.guards, "guards")] : []),
    drawing.region(card.requirement(), "owned"),
    drawing.region([card.pivot], "next"),
  ];
  return drawing.picture({ class: "thumbnail", "aria-hidden": true }, ...sets, ...marks);
}

/** Where the `part`-th parenthesis opens and closes. @type {(text: string, part: number) => [number, number]} */
function inlineSpan(text, part) {
  const start = [...text.matchAll(/\(/g)][part - 1].index;
  let end = start + 1;
  for (let depth = 1; depth > 0 && end < text.length; end++)
    depth += Number(text[end] === "(") - Number(text[end] === ")");
  return [start, end];
}

const CARDS_SYNTAX =
  "It has the card’s number, its pivot and its children. A cell is two digits, where A is 10. " +
  "“6:310” is card 6 under symmetry 3, shifted by (1,\u00a00), and a bare “6” is card 6 unmoved. " +
  "A symmetry is a sum: 2 negates x, 4 negates y, and then 1 swaps the two. " +
  "Parentheses hold an inline card: a pivot and children.";

/** The line of the file that defines a node, with an inline combination marked, and how to read it. @param {DeckNode} node */
export function sourceBlock(node) {
  const { line } = cards[node.number];
  if (!line)
    return html("p", { class: "note" }, "A base has no source line: it is a shape with one cell missing.");
  const text = sourceLine(node.number, line);
  const code = html("code", { tabindex: 0 }, text);
  if (isInline(node) && data.file.format === "cards") {
    const [start, end] = inlineSpan(text, partOf(node));
    const mark = html("mark", {}, text.slice(start, end));
    code.replaceChildren(text.slice(0, start), mark, text.slice(end));
    // A long line scrolls, and has no layout until the caller has put it on the page.
    requestAnimationFrame(() => (code.scrollTop = mark.offsetTop));
  }
  const { format } = data.file;
  const key = format === "cards" ? CARDS_SYNTAX : `It defines card ${node.number}, in the ${format} format.`;
  return html(
    "div",
    { class: "source" },
    code,
    html("p", {}, html("b", {}, `Line ${line}`), ` of the certificate. ${key}`),
  );
}
