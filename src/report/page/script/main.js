// Starts the page, and keeps the view on show, the address and the browser's history in step.

import { CardsView } from "./cards/cards.js";
import { showRule } from "./cards/rule.js";
import { showCheck } from "./check.js";
import { showFault } from "./fault.js";
import { Games } from "./game/games.js";
import { VIEWS, readLink, writeLink } from "./game/link.js";
import { PAGE_KEY, Store } from "./game/storage.js";
import { listenForKeys } from "./keys.js";
import { cardAddress } from "./parts/card-parts.js";
import { byId } from "./parts/dom.js";
import { shapeIcon } from "./parts/draw.js";
import { hideNotice, showNotice } from "./parts/notice.js";
import { PlayView } from "./play/play.js";
import { data } from "./proof/data.js";
import { root } from "./proof/deck.js";
/** @import { SavedGames } from "./game/games.js" */
/** @import { DeckNode } from "./proof/unpack.js" */

/**
 * The mark that the page leaves on each entry of the history. An entry without one is a link that is
 * being followed. The game in the address of a marked one may be out of date, and is not read.
 * @typedef {object} Entry
 * @property {string} page
 * @property {number} step The rows of the intersection table that were taken in.
 * @property {SavedGames} games For a reload in a browser that stores nothing else.
 */

/** @type {Store<SavedGames>} */
const tabStore = new Store("sessionStorage");
const games = new Games();
const playView = new PlayView(games, saveChange);
const cardsView = new CardsView(saveChange);
let currentView = "";
/** Whether the link that is being followed is one of the page's own, which keeps the game on show. */
let isOwnLink = false;
/** The card that the address names. @type {DeckNode | undefined} */
let namedCard;

function save(address = writeLink(currentView, games.shown, namedCard)) {
  /** @type {Entry} */
  const entry = { page: PAGE_KEY, step: cardsView.table.step, games: games.saved() };
  tabStore.save(entry.games);
  history.replaceState(entry, "", address);
}

function saveChange() {
  hideNotice();
  save();
}

/** Shows the entry of the history that the browser has come to. */
function arrive() {
  /** @type {Entry | undefined} */
  const entry = history.state?.page === PAGE_KEY ? history.state : undefined;
  const { view, game, card, message } = readLink(location.hash);
  const kept = tabStore.load() ?? entry?.games;
  const changesView = view !== currentView;
  [currentView, namedCard] = [view, card];
  playView.pause();
  if (kept) games.restore(kept);
  if (game && !entry) games.open(game);
  for (const name of VIEWS) {
    byId(`${name}-view`).hidden = name !== view;
    byId(`${name}-tab`).setAttribute("aria-current", name === view ? "page" : "false");
  }
  if (view === "play") playView.draw();
  if (view === "cards") {
    cardsView.show(card ?? root.node, entry?.step);
    byId("cards-tab").setAttribute("href", card ? cardAddress(card) : "#cards");
  }
  // The browser scrolls back to where an old entry was left.
  if (!entry && view === "cards" && card) cardsView.reveal();
  else if (!entry && changesView) scrollTo(0, 0);
  const keepsGame = !entry && !isOwnLink && location.hash === "#play" && games.shown.replies.length > 0;
  isOwnLink = false;
  if (entry || !message) saveChange();
  if (keepsGame)
    showNotice("That link has no moves. This is the game that you had in this tab.", "Go to the start", () =>
      playView.restart(),
    );
  if (entry || !message) return;
  showNotice(message);
  // The address stays for now, to be mended by hand.
  save(location.hash);
}

byId("logo").append(shapeIcon(data.target.shapes[0]));
for (const slot of document.querySelectorAll(".shape-slot"))
  slot.append(...data.target.shapes.flatMap((shape) => [" or ", shapeIcon(shape)]).slice(1));
showRule();
showFault();
showCheck();
arrive();
addEventListener(
  "click",
  ({ target }) => (isOwnLink = Boolean(/** @type {Element} */ (target).closest("a[href^='#']"))),
);
addEventListener("popstate", arrive);
// The browser may have kept this page asleep while the game went on in a newer copy.
addEventListener("pageshow", ({ persisted }) => persisted && arrive());
listenForKeys((key) => ({ play: playView, cards: cardsView })[currentView]?.press(key) ?? false);
