// The state of the game in words: who is to move, the claims left, and the list of moves.

import { data } from "../proof/data.js";
import { nameOf } from "../proof/deck.js";
import { fill, html, markRow, selectableRow } from "../parts/dom.js";
import { hasClaim, isOver, killCount } from "../game/policy.js";
import { nearestCopies } from "../game/race.js";
import { cellText, counted, targetName } from "../proof/words.js";
/** @import { Game } from "../game/game.js" */
/** @import { Turn } from "../game/policy.js" */

/** Past this height the claims are too many to draw one by one. */
const MOST_PIPS = 60;

/** @type {(turn: Turn) => number} */
const claimsLeft = (turn) => (isOver(turn) ? 0 : turn.maker.length ? turn.card.node.height - 1 : data.height);

/** @type {(game: Game) => string} */
function raceStatus({ board, turn }) {
  const [rival] = nearestCopies(board, turn.maker, turn.breaker);
  if (!rival) return "You have no copy under way.";
  return rival.lacking ? `Your nearest copy lacks ${counted(rival.lacking, "cell")}.` : "Your copy is whole.";
}

/** @type {(game: Game) => void} */
export function showStatus(game) {
  const { turn } = game;
  if (data.strong) fill("race", raceStatus(game));
  const [made, left] = [turn.maker.length, claimsLeft(turn)];
  const [headline, detail] = turn.finished
    ? [
        "Maker wins.",
        `It built ${targetName} in ${counted(made, "move")}, within its bound of ${data.height}.`,
      ]
    : turn.failure
      ? ["You win.", turn.failure]
      : ["Your move.", `Maker ${data.fault ? "plans" : "needs"} at most ${counted(left, "more move")}.`];
  const spoken = html(
    "span",
    { class: "unseen" },
    made ? `Maker claimed ${cellText(turn.maker[made - 1])}. ` : "",
  );
  fill("status", spoken, html("strong", {}, headline), ` ${detail}`);
  /** @type {(_: unknown, index: number) => HTMLElement} */
  const pip = (_, index) =>
    html("i", { class: index < made ? "made" : index < made + left ? "left" : "saved" });
  fill("pips", ...Array.from({ length: data.height > MOST_PIPS ? 0 : data.height }, pip));
}

/** The turns in the list. It is rebuilt only when they change, so that its rows keep the focus. @type {Turn[]} */
let listedTurns = [];

/** @type {(game: Game, seek: (at: number) => void) => void} */
export function showMoves({ turns, at }, seek) {
  if (turns !== listedTurns) {
    listedTurns = turns;
    const rows = turns.map((turn, index) => {
      const [before, reply] = [turns[index - 1], turn.breaker[index - 1]];
      const claim = hasClaim(turn) ? turn.maker.at(-1) : undefined;
      const cells = [
        `${turn.maker.length}`,
        before ? cellText(reply) : "",
        before ? `${killCount(before, reply)} of ${before.children.length}` : "",
        claim ? nameOf(turn.card.node) : "",
        html(
          "span",
          {},
          claim ? cellText(claim) : "",
          turn.replacement ? html("small", {}, " replacement") : "",
        ),
        `${claimsLeft(turn)}`,
      ];
      return selectableRow(cells, `Show move ${turn.maker.length}`, () => seek(index));
    });
    fill("moves", ...rows);
  }
  markRow("moves", at);
}
