// The one message on show. It is fixed to the screen, so it is seen however the page is scrolled.

import { byId, html } from "./dom.js";

export function hideNotice() {
  byId("notice").hidden = true;
}

/** @type {(words: string, label?: string, action?: () => void) => void} */
export function showNotice(words, label = "Dismiss", action = hideNotice) {
  const button = html(
    "button",
    { id: "notice-button", class: action === hideNotice ? "" : "primary" },
    label,
  );
  button.addEventListener("click", action);
  const notice = byId("notice");
  notice.replaceChildren(html("span", {}, words), button);
  notice.hidden = false;
  // On a narrow screen it goes above the board, if there is more room there.
  const { top, bottom } = byId("board").getBoundingClientRect();
  notice.classList.toggle("high", innerHeight - bottom < Math.min(top, notice.offsetHeight + 12));
}
