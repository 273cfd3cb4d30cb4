// Where a file that is no proof fails.

import { cardLink } from "./parts/card-parts.js";
import { byId, fill, html } from "./parts/dom.js";
import { data } from "./proof/data.js";
import { nodeNamed, root } from "./proof/deck.js";
import { cellText } from "./proof/words.js";
/** @import { RequiredCell } from "./proof/data.js" */

const MOST_CELLS = 12;

/** @type {(required: RequiredCell) => HTMLElement} */
function traceItem({ cell, trace }) {
  const cardsOnTheWay = trace.flatMap(({ card, inline }) => nodeNamed(`${card}.${inline ?? 0}`) ?? []);
  const links = cardsOnTheWay.flatMap((node) => [", which has it from ", cardLink(node)]).slice(1);
  return html("li", {}, `${cellText(cell)} is required by `, ...links, ", where it starts.");
}

export function showFault() {
  byId("fault").hidden = !data.fault;
  if (!data.fault) return;
  const { message, required } = data.fault;
  fill("fault-words", `${message[0].toUpperCase()}${message.slice(1)}. See `, cardLink(root.node), ".");
  fill("fault-cells", ...required.slice(0, MOST_CELLS).map(traceItem));
}
