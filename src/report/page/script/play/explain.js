// Why Maker made a move: in words, and as a picture of each child.

import { cardLink, sourceBlock, thumbnail } from "../parts/card-parts.js";
import { nameOf } from "../proof/deck.js";
import { byId, fill, html, svg } from "../parts/dom.js";
import { UNIT, onCell } from "../parts/draw.js";
import { boxAround, inBox, squared, widened } from "../proof/grid.js";
import { given } from "../game/policy.js";
import { cellText, placementText, shapeName } from "../proof/words.js";
/** @import { PlacedCard } from "../proof/deck.js" */
/** @import { Content } from "../parts/dom.js" */
/** @import { Game } from "../game/game.js" */
/** @import { Cell } from "../proof/grid.js" */
/** @import { Turn } from "../game/policy.js" */

/** @type {(before: Turn, reply: Cell) => number} */
export const killCount = (before, reply) =>
  before.children.filter(({ envelope }) => envelope.has(reply)).length;

/** @type {(before: Turn, reply: Cell) => Content[]} */
function replyWords(before, reply) {
  const [killed, all] = [killCount(before, reply), before.children.length];
  const parent = before.maker.length ? cardLink(before.card.node) : "the position";
  const opening = `Your reply ${cellText(reply)} `;
  if (all === 1) return [`${opening}misses the only child of `, parent, ". So Maker follows "];
  if (!killed)
    return [
      `${opening}misses ${all === 2 ? "both" : `all ${all}`} children of `,
      parent,
      ". Maker follows the first, ",
    ];
  const choice =
    all - killed === 1 ? "One survives: " : `${all - killed} survive, and Maker follows the first: `;
  return [`${opening}killed ${killed} of the ${all} children of `, parent, `. ${choice}`];
}

/** @type {(game: Game) => string} */
function claimWords({ turn, view }) {
  const { card, replacement, finished } = turn;
  const cell = turn.maker[turn.maker.length - 1];
  const claim = cellText(cell) + (inBox(view, cell) ? "" : ", outside the picture");
  const move = replacement
    ? `Maker already owns its pivot ${cellText(card.pivot)}, so this move is a replacement: the first free cell, ${claim}.`
    : `Maker claims its pivot, ${claim}.`;
  if (finished)
    return `${move} That completes ${shapeName}${card.node.height > 1 ? ", sooner than the card promised" : ""}.`;
  if (turn.children.length === 1)
    return `${move} The card has one child, a way to go on that no reply can kill.`;
  return `${move} The card has ${turn.children.length} children, each a way to go on, and no reply kills them all.`;
}

/**
 * The children that the last reply met. Before any reply, those that the first will meet.
 * @type {(game: Game, preview: (child?: PlacedCard) => void) => HTMLElement[]}
 */
function childButtons({ turns, turn, at }, preview) {
  const [parent, reply] = [turns[at - 1] ?? turn, turn.breaker.at(-1)];
  const around = squared(boxAround(parent.card.envelope.cells));
  const box = widened(around, Math.ceil(around.width / 16));
  /** @param {PlacedCard} child */
  const fateOf = (child) => {
    if (!reply) return "alive";
    if (child === turn.card) return "chosen";
    return child.envelope.has(reply) ? "killed" : "survived";
  };
  return parent.children.map((child) => {
    const marks = reply
      ? [onCell(reply, "reply", svg("circle", { r: UNIT * Math.max(0.42, box.width / 20) }))]
      : [];
    const label = `Card ${nameOf(child.node)}, ${placementText(child.placement)}: ${fateOf(child)}`;
    const attributes = { class: `child ${fateOf(child)}`, "aria-label": label, title: label };
    const button = html(
      "button",
      attributes,
      thumbnail(child, box, ...marks),
      html("span", {}, nameOf(child.node)),
    );
    for (const event of ["mouseenter", "focus", "click"])
      button.addEventListener(event, () => preview(child));
    for (const event of ["mouseleave", "blur"]) button.addEventListener(event, () => preview());
    return button;
  });
}

/** Explains the turn on show. @type {(game: Game, preview: (child?: PlacedCard) => void) => void} */
export function explain(game, preview) {
  const { turn, at } = game;
  const [before, reply] = [game.turns[at - 1], turn.breaker[at - 1]];
  const claim = turn.maker.at(-1);
  const needs = given.maker.length ? "only the stones that Maker has" : "no stones";
  const opening = before
    ? replyWords(before, reply)
    : [`The proof is a stack of cards, each a plan that wins. Play starts at one that needs ${needs}: `];
  const waiting = turn.finished
    ? `Maker owns ${shapeName} before any move.`
    : "You start. Each card below is a plan that wins, and no one stone kills them all.";
  const words = claim
    ? [...opening, cardLink(turn.card.node), `, ${placementText(turn.card.placement)}. `, claimWords(game)]
    : [waiting];
  fill("why-title", claim ? `Why Maker claimed ${cellText(claim)}` : "Before the first move");
  fill("why-words", ...words);
  fill("why-children", ...childButtons(game, preview));
  byId("why-key").hidden = !before;
  byId("opening-key").hidden = Boolean(before) || !turn.children.length;
  fill("why-source", claim ? sourceBlock(turn.card.node) : "");
}
