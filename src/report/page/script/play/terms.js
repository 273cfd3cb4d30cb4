// The same move in the proof's terms: its card, its source line and a picture of each child.

import { given, hasClaim, killCount, liveCells } from "../game/policy.js";
import { cardLink, sourceBlock, thumbnail } from "../parts/card-parts.js";
import { byId, fill, html, svg } from "../parts/dom.js";
import { Drawing, UNIT } from "../parts/draw.js";
import { data } from "../proof/data.js";
import { nameOf } from "../proof/deck.js";
import { boxAround, sameCell, squared, widened } from "../proof/grid.js";
import { cellText, placementText } from "../proof/words.js";
import { previewChild } from "./board.js";
/** @import { Game } from "../game/game.js" */
/** @import { Turn } from "../game/policy.js" */
/** @import { Content } from "../parts/dom.js" */
/** @import { PlacedCard } from "../proof/deck.js" */
/** @import { Cell } from "../proof/grid.js" */

const POINTING_HINT = "Point at a child, or tap it, to see it on the board.";

/** @type {(before: Turn, reply: Cell) => Content[]} */
function replyWords(before, reply) {
  const [killed, all] = [killCount(before, reply), before.children.length];
  const parent = before.maker.length ? cardLink(before.card.node) : "the position";
  const children = all === 1 ? "misses the only child" : `killed ${killed || "none"} of the ${all} children`;
  return [`Your reply ${children} of `, parent, ". The first child alive is "];
}

/** @type {(turn: Turn) => string} */
function pivotWords({ card: { node, pivot }, replacement, finished }) {
  const where = sameCell(node.pivot, pivot)
    ? `Its pivot is ${cellText(pivot)}`
    : `Its pivot, ${cellText(node.pivot)} on the card, lands on ${cellText(pivot)} on the board`;
  const move = replacement
    ? ". Maker owns that already, so this move is a replacement: the first free cell."
    : ". Maker claims that cell.";
  return where + move + (finished && node.height > 1 ? " The game ends sooner than the card promised." : "");
}

/** The children that the last reply met. Before any reply, those that the first will meet. @type {(game: Game) => HTMLElement[]} */
function childButtons(game) {
  const { turns, turn, at } = game;
  const [parent, reply] = [turns[at - 1] ?? turn, turn.breaker.at(-1)];
  const around = squared(boxAround(liveCells(parent)));
  const drawing = new Drawing(widened(around, Math.ceil(around.width / 16)));
  /** @param {PlacedCard} child */
  const fateOf = (child) =>
    child === turn.card && reply ? "chosen" : reply && child.isKilledBy(reply) ? "killed" : "alive";
  return parent.children.map((child) => {
    const dot = svg("circle", { r: UNIT * Math.max(0.42, drawing.box.width / 20) });
    const label = `Card ${nameOf(child.node)}, ${placementText(child.placement)}: ${fateOf(child)}.`;
    const button = html(
      "button",
      { class: `child ${fateOf(child)}`, "aria-label": label },
      thumbnail(child, drawing, ...(reply ? [drawing.onCell(reply, "reply", dot)] : [])),
      html("span", {}, nameOf(child.node)),
    );
    /** @param {boolean} pointed */
    const preview = (pointed) => () => {
      previewChild(game, pointed ? child : undefined);
      fill("child-words", pointed ? label : POINTING_HINT);
    };
    for (const event of ["mouseenter", "focus", "click"]) button.addEventListener(event, preview(true));
    for (const event of ["mouseleave", "blur"]) button.addEventListener(event, preview(false));
    return button;
  });
}

/** @type {(game: Game) => void} */
export function showTerms(game) {
  const { turn, at } = game;
  const [before, hasClaimed] = [game.turns[at - 1], hasClaim(turn)];
  const needs = given.maker.length ? "only stones that Maker has" : "no stones";
  const opening = before
    ? replyWords(before, turn.breaker[at - 1])
    : [data.fault ? "Play starts at " : `Play starts at a card that requires ${needs}: `];
  const words = [
    ...opening,
    cardLink(turn.card.node),
    `, ${placementText(turn.card.placement)}. `,
    pivotWords(turn),
  ];
  const children = childButtons(game);
  fill("why-words", ...(hasClaimed ? words : []));
  fill("why-children", ...children);
  fill("child-words", children.length ? POINTING_HINT : "");
  fill("why-source", ...(hasClaimed ? [sourceBlock(turn.card.node)] : []));
  byId("why-key").hidden = !before;
}
