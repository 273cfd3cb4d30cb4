// The games that are kept while another is on show, and the ways back to them.

import { Game } from "../game/game.js";
import { byId, fill, html } from "../parts/dom.js";
import { cellText, counted } from "../proof/words.js";
/** @import { Games } from "../game/games.js" */

const SOURCE_WORDS = {
  own: "",
  longest: "This is a replay.",
  random: "This is a replay.",
  side: "This is a side game.",
};

/** @type {(games: Games, resume: (game: Game) => void) => void} */
export function showKeptGames(games, resume) {
  const [ownMoves, earlier] = [games.own.replies.length, games.earlier()];
  byId("aside").hidden = games.source === "own" || !ownMoves;
  fill(
    "aside-words",
    `${SOURCE_WORDS[games.source]} Your game, with ${counted(ownMoves, "move")} of yours, is kept.`,
  );
  byId("earlier").hidden = !earlier.length;
  fill("earlier-title", `Earlier games (${earlier.length})`);
  const items = earlier.map((saved) => {
    const length = counted(saved.replies.length, "move") + (saved.board === "plane" ? " on the plane" : "");
    const button = html("button", {}, html("b", {}, length), ` ${saved.replies.map(cellText).join(" ")}`);
    button.addEventListener("click", () => resume(Game.from({ ...saved, at: Infinity })));
    return html("li", {}, button);
  });
  fill("earlier-games", ...items);
}
