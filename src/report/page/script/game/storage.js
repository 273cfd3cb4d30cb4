// What the page keeps in the browser between visits.

import { data } from "../proof/data.js";
import { continues } from "./game.js";
/** @import { SavedGame } from "./game.js" */

/** Pages share a browser's storage, and a game belongs to one certificate and one position. */
export const PAGE_KEY = `snaky ${data.file.sha256}${data.position.flags}${data.strong ? " strong" : ""}`;

/** One value. Where the browser refuses to store it, it lasts as long as the page. @template T */
export class Store {
  /** @param {"localStorage" | "sessionStorage"} area */
  constructor(area) {
    this.area = area;
    /** @type {T | undefined} */
    this.unstored = undefined;
  }

  /** @returns {T | undefined} */
  load() {
    try {
      return this.unstored ?? JSON.parse(window[this.area].getItem(PAGE_KEY) ?? "");
    } catch {
      return undefined;
    }
  }

  /** @param {T} value */
  save(value) {
    try {
      window[this.area].setItem(PAGE_KEY, JSON.stringify(value));
      this.unstored = undefined;
    } catch {
      this.unstored = value;
    }
  }
}

/** Read afresh each time, since other tabs write to it too. @type {Store<SavedGame[]>} */
const playedStore = new Store("localStorage");

/** Every game that the player has played, the latest first. None is the start of another. */
export const playedGames = () => playedStore.load() ?? [];

/** @type {(game: SavedGame) => void} */
export function remember(game) {
  const games = playedGames();
  if (game.replies.length && !games.some((other) => continues(other, game)))
    playedStore.save([game, ...games.filter((other) => !continues(game, other))]);
}

export const forgetGames = () => playedStore.save([]);
