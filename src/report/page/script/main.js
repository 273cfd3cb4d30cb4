// Starts the page, and keeps the view on show and the URL in step.

import { CardsView } from "./cards/cards.js";
import { showCheck } from "./check.js";
import { data } from "./proof/data.js";
import { root } from "./proof/deck.js";
import { byId, fill, onPress } from "./parts/dom.js";
import { shapeIcon } from "./parts/draw.js";
import { VIEWS, gameFields, readLink, writeLink } from "./game/link.js";
import { PlayView } from "./play/play.js";
import { showRule } from "./cards/rule.js";

let currentView = "";
const cardsView = new CardsView();
const playView = new PlayView(saveLink);

function saveLink() {
  byId("notice").hidden = true;
  const link = writeLink(currentView, playView.game, cardsView.node);
  if (link !== location.hash) history.replaceState(null, "", link);
}

/** A link that names no game, such as a tab's, leaves the game as it is. */
function followLink() {
  const { view, game, card, message } = readLink(location.hash);
  const arriving = view !== currentView;
  currentView = view;
  playView.pause();
  if (game && `${gameFields(game)}` !== `${gameFields(playView.game)}`) playView.adopt(game);
  cardsView.node = card ?? root.node;
  for (const name of VIEWS) {
    byId(`${name}-view`).hidden = name !== view;
    byId(`${name}-tab`).setAttribute("aria-current", name === view ? "page" : "false");
  }
  if (view === "play") playView.draw();
  if (view === "cards") cardsView.draw();
  if (message) {
    fill("notice-words", message);
    byId("notice").hidden = false;
  } else if (location.hash) saveLink();
  // The link that was followed may be gone, and the focus with it.
  const lostFocus =
    !document.activeElement?.getClientRects().length || document.activeElement === document.body;
  if (view === "cards" && card && !message) {
    if (lostFocus) byId("card-title").focus({ preventScroll: true });
    byId("card-browser").scrollIntoView();
  } else if (arriving || message) scrollTo(0, 0);
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const target = /** @type {Element} */ (event.target);
  const ownsKey = event.key === " " ? "button, input, select" : "input[type=text], select";
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || target.closest(ownsKey))
    return;
  const view = { play: playView, cards: cardsView }[currentView];
  if (view?.press(event.key)) event.preventDefault();
}

for (const slot of document.querySelectorAll(".shape-slot")) slot.append(shapeIcon(data.shape.cells));
showRule();
showCheck();
followLink();
onPress("notice-close", saveLink);
addEventListener("hashchange", followLink);
addEventListener("keydown", pressKey);
