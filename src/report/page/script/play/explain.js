// Why Maker made a move, in plain words: each child of a card is a plan.

import { killCount } from "../game/policy.js";
import { fill } from "../parts/dom.js";
import { inBox } from "../proof/grid.js";
import { cellText, targetName } from "../proof/words.js";
/** @import { Game } from "../game/game.js" */
/** @import { Turn } from "../game/policy.js" */
/** @import { Cell } from "../proof/grid.js" */

/** @type {(before: Turn, reply: Cell) => string} */
function spoiledWords(before, reply) {
  const [spoiled, all] = [killCount(before, reply), before.children.length];
  const stone = `Your stone at ${cellText(reply)}`;
  if (all === 1) return `${stone} left Maker’s plan intact.`;
  const choice = all - spoiled === 1 ? "the one that is left" : spoiled ? "one of the others" : "the first";
  return `${stone} spoiled ${spoiled || "none"} of Maker’s ${all} plans, and Maker follows ${choice}.`;
}

/** @type {(turn: Turn) => string} */
function plansWords({ children, finished, maker }) {
  if (finished)
    return maker.length ? `This move completes ${targetName}.` : `Maker owns ${targetName} before any move.`;
  if (children.length === 1)
    return "Maker now has a plan that wins by force, and no one stone of yours can spoil it.";
  return `Maker now has ${children.length} plans. Each wins by force, and no one stone of yours can spoil them all.`;
}

/** @type {(game: Game) => void} */
export function explain({ turn, turns, at, view }) {
  const [before, claim] = [turns[at - 1], turn.maker.at(-1)];
  const sentences = [
    before && spoiledWords(before, turn.breaker[at - 1]),
    turn.replacement && "Maker already had the cell that its plan needs next, so this move was a spare one.",
    claim && !inBox(view, claim) && "It lies outside the picture.",
    plansWords(turn),
  ];
  fill("why-title", claim ? `Why Maker claimed ${cellText(claim)}` : "Before the first move");
  fill("why-plain", sentences.filter(Boolean).join(" "));
}
