// The URL fragment, such as `#play&game=7,8+8,6&at=1&proof=3fa12d36`.

import { data } from "../proof/data.js";
import { nameOf, noSuchCard, nodeNamed } from "../proof/deck.js";
import { Game } from "./game.js";
/** @import { Cell } from "../proof/grid.js" */
/** @import { DeckNode } from "../proof/unpack.js" */

export const VIEWS = ["play", "cards", "check"];
const LINK_KEYS = [...VIEWS, "card", "game", "at", "board", "proof"];

/** The same replies make another game under another certificate or from other stones, so a link names its own. That comes last, to show that the link is whole. */
const PROOF_ID = data.id;

/** @type {(view: string, game: Game, card?: DeckNode) => string} */
export function writeLink(view, { replies, at, board }, card) {
  const fields = [
    view === "cards" && card ? `card=${nameOf(card)}` : "",
    replies.length ? `game=${replies.join("+")}` : "",
    at < replies.length ? `at=${at}` : "",
    board === data.position.board ? "" : `board=${board}`,
  ].filter(Boolean);
  return `#${[view, ...fields, ...(fields.length ? [`proof=${PROOF_ID}`] : [])].join("&")}`;
}

/** @type {(fields: URLSearchParams, faults: string[]) => Game} */
function readGame(fields, faults) {
  const board = fields.get("board") ?? data.position.board;
  // A win in the strong game says nothing of another board.
  const known = /** @type {const} */ (["square", "plane"]).find(
    (kind) => kind === board && (!data.strong || kind === data.position.board),
  );
  if (!known) faults.push(`“${board}” is not a board.`);
  const game = new Game(known ?? data.position.board);
  for (const word of (fields.get("game") ?? "").split(/[ +]/).filter(Boolean)) {
    const match = /^(-?\d{1,7}),(-?\d{1,7})$/.exec(word);
    const reason = match
      ? game.reply(/** @type {Cell} */ ([Number(match[1]), Number(match[2])]))
      : `“${word}” is not a cell.`;
    if (reason) {
      faults.push(`Its game stops before move ${game.at + 1}: ${reason}`);
      return game;
    }
  }
  const at = fields.get("at") ?? `${game.at}`;
  if (/^\d+$/.test(at) && Number(at) <= game.at) game.seek(Number(at));
  else faults.push(`Its game has no position “${at}”.`);
  return game;
}

/** @type {(fields: URLSearchParams, faults: string[]) => string} */
function linkMessage(fields, [fault]) {
  const proof = fields.get("proof");
  if (proof !== PROOF_ID && /^[0-9a-f]{8}$/.test(proof ?? ""))
    return `This link was made for another certificate or another start, so its moves and cards may differ here. ${fault ?? ""}`;
  if (fault) return `This link is damaged. ${fault}`;
  if (proof === null)
    return fields.has("game")
      ? "This link may have been cut short: it lacks the “proof=…” that ends a whole one."
      : "";
  return proof === PROOF_ID ? "" : "This link is damaged. Its end is cut off or changed.";
}

/**
 * As much as can be read of a fragment, and a message if that is not all of it.
 * @type {(fragment: string) => {view: string, game?: Game, card?: DeckNode, message: string}}
 */
export function readLink(fragment) {
  // Mail and chat programs escape a link's punctuation, some of them twice.
  const unescaped = fragment
    .replace(/%25/g, "%")
    .replace(/%26|&amp;/g, "&")
    .replace(/%3D/gi, "=");
  const fields = new URLSearchParams(unescaped.replace(/^#/, ""));
  const faults = [...fields.keys()]
    .filter((key) => !LINK_KEYS.includes(key))
    .map((key) => `“${key}” means nothing here.`);
  const game = ["game", "board", "at"].some((key) => fields.has(key)) ? readGame(fields, faults) : undefined;
  const name = fields.get("card");
  const card = name === null ? undefined : nodeNamed(name);
  if (name !== null && !card) faults.push(noSuchCard(name));
  const message = linkMessage(fields, faults);
  return { view: VIEWS.find((view) => fields.has(view)) ?? (card ? "cards" : "play"), game, card, message };
}
