// Why Maker made a move, in plain words: each child of a card is a plan.

import { hasClaim, killCount } from "../game/policy.js";
import { nearestCopies } from "../game/race.js";
import { fill } from "../parts/dom.js";
import { data } from "../proof/data.js";
import { hasCell, inBox } from "../proof/grid.js";
import { cellText, counted, targetName } from "../proof/words.js";
/** @import { Game } from "../game/game.js" */
/** @import { Turn } from "../game/policy.js" */
/** @import { Cell } from "../proof/grid.js" */

/** @type {(before: Turn, reply: Cell) => string} */
function spoiledWords(before, reply) {
  const [spoiled, all] = [killCount(before, reply), before.children.length];
  const stone = `Your stone at ${cellText(reply)}`;
  if (spoiled === all)
    return `${stone} spoiled ${all === 1 ? "Maker’s only plan" : `all ${all} of Maker’s plans`}.`;
  if (all === 1) return `${stone} left Maker’s plan intact.`;
  const choice = all - spoiled === 1 ? "the one that is left" : spoiled ? "one of the others" : "the first";
  return `${stone} spoiled ${spoiled || "none"} of Maker’s ${all} plans, and Maker follows ${choice}.`;
}

/** What a reply and its answer have to do with Breaker's own copy. @type {(game: Game, claim: Cell) => string} */
function raceWords({ board, turn, turns, at }, claim) {
  const [before, reply] = [turns[at - 1], turn.breaker[at - 1]];
  const earlier = before?.children.slice(0, before.children.indexOf(turn.card)) ?? [];
  const outrun = earlier.filter((child) => !child.covers(reply)).length;
  const blocked = nearestCopies(board, turn.maker.slice(0, -1), turn.breaker).find(({ cells }) =>
    hasCell(cells, claim),
  );
  const lacked = blocked && counted(blocked.lacking, "cell");
  return [
    outrun &&
      `Maker passes over ${counted(outrun, "plan")} that your stone does not block, since it helps a copy of yours that might be finished first.`,
    blocked?.lacking === 1 && !turn.finished
      ? `Maker had to block: you would have won at ${cellText(claim)}.`
      : lacked && !turn.finished && `This move also blocks a copy of yours, which lacked ${lacked}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** @type {(turn: Turn) => string} */
function plansWords({ children, finished, failure, maker }) {
  if (failure) return failure;
  if (data.fault && !finished) return `Maker now has ${counted(children.length, "plan")}.`;
  if (finished)
    return maker.length ? `This move completes ${targetName}.` : `Maker owns ${targetName} before any move.`;
  if (children.length === 1)
    return "Maker now has a plan that wins by force, and no one stone of yours can spoil it.";
  return `Maker now has ${children.length} plans. Each wins by force, and no one stone of yours can spoil them all.`;
}

/** @type {(game: Game) => void} */
export function explain(game) {
  const { turn, turns, at, view } = game;
  const [before, claim] = [turns[at - 1], hasClaim(turn) ? turn.maker.at(-1) : undefined];
  const sentences = [
    before && spoiledWords(before, turn.breaker[at - 1]),
    data.strong && claim && raceWords(game, claim),
    turn.replacement && "Maker already had the cell that its plan needs next, so this move was a spare one.",
    claim && !inBox(view, claim) && "It lies outside the picture.",
    plansWords(turn),
  ];
  fill(
    "why-title",
    claim
      ? `Why Maker claimed ${cellText(claim)}`
      : turn.failure
        ? "Why Maker has lost"
        : "Before the first move",
  );
  fill("why-plain", sentences.filter(Boolean).join(" "));
}
