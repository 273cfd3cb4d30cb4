// The Cards view: one card, its children and the cards that use it.

import { cardAddress, cardLink, sourceBlock, thumbnail } from "../parts/card-parts.js";
import { data } from "../proof/data.js";
import {
  PlacedCard,
  cards,
  isInline,
  nameOf,
  noSuchCard,
  nodeNamed,
  root,
  roots,
  usersOf,
} from "../proof/deck.js";
import { byId, enable, factList, field, fill, html, onPress } from "../parts/dom.js";
import { Drawing } from "../parts/draw.js";
import { squared, widened } from "../proof/grid.js";
import { IntersectionView } from "./intersection.js";
import { cellText, counted, placementText } from "../proof/words.js";
/** @import { DeckNode } from "../proof/unpack.js" */

/** @type {(card: PlacedCard) => string} */
function promise(card) {
  const stones = card.node.requirement.length;
  const owns = stones ? `, Maker owns the ${stones > 1 ? `${stones} stones` : "stone"} shown` : "";
  const area = counted(card.envelope().length, "cell");
  return `If it is Maker’s move${owns} and this envelope of ${area} lies on the board and holds no stone of Breaker’s, then Maker has won or wins within ${counted(card.node.height, "move")}${data.strong ? ", unless Breaker is too near a copy" : ""}.`;
}

/** @type {(card: PlacedCard) => HTMLElement[]} */
function childLinks(card) {
  const drawing = new Drawing(widened(squared(card.node.box), 1));
  return card.children().map((child) => {
    const words = [html("span", {}, nameOf(child.node)), html("small", {}, placementText(child.placement))];
    return html("a", { class: "child", href: cardAddress(child.node) }, thumbnail(child, drawing), ...words);
  });
}

/** What is special about a card, to stand after its name. @param {DeckNode} node */
function kindOf(node) {
  if (isInline(node)) return ["inline in ", cardLink(cards[node.number].node)];
  if (roots.some((start) => start.node === node))
    return [data.position.pinned || data.fault ? "where play can start" : "the whole proof"];
  return node.children.length ? [] : ["a base"];
}

export class CardsView {
  /** @param {() => void} changed called when the user steps through the table */
  constructor(changed) {
    this.node = root.node;
    this.table = new IntersectionView(root, changed);
    /** @param {DeckNode} node */
    const open = (node) => (node === this.node ? this.reveal() : location.assign(cardAddress(node)));
    /** Two numbers may name one node, so the number alone moves. @param {number} step */
    const neighbour = (step) => {
      let number = this.node.number + (isInline(this.node) && step < 0 ? 0 : step);
      while (cards[number] && cards[number].node.number !== number) number += step;
      return cards[number]?.node ?? this.node;
    };
    onPress("card-before", () => open(neighbour(-1)));
    onPress("card-after", () => open(neighbour(1)));
    onPress("card-root", () => open(root.node));
    byId("declared-note").hidden = data.file.format !== "cards-txt-v1";
    byId("card-form").addEventListener("submit", (event) => {
      event.preventDefault();
      const name = field("card-name").value;
      const node = nodeNamed(name);
      fill("card-error", node ? "" : noSuchCard(name));
      if (node) open(node);
    });
  }

  /** Returns whether the key has a meaning here. @param {string} key */
  press(key) {
    if (key !== "ArrowLeft" && key !== "ArrowRight") return false;
    this.table.seek(this.table.step + (key === "ArrowLeft" ? -1 : 1));
    return true;
  }

  /** Scrolls to the card. The link that led here may be gone, and the focus with it. */
  reveal() {
    const focused = document.activeElement;
    if (focused === document.body || !focused?.getClientRects().length)
      byId("card-title").focus({ preventScroll: true });
    byId("card-browser").scrollIntoView();
  }

  /** @param {DeckNode} node @param {number} step the rows of its table to take in */
  show(node, step = node === this.node ? this.table.step : 0) {
    this.node = node;
    const card = new PlacedCard(node);
    const users = usersOf(node);
    field("card-name").value = nameOf(node);
    fill("card-error");
    fill("card-title", `Card ${nameOf(node)} `, html("small", {}, ...kindOf(node)));
    fill("card-promise", promise(card));
    const sizes = {
      Requirement: counted(node.requirement.length, "cell"),
      Envelope: counted(card.envelope().length, "cell"),
    };
    fill("card-facts", ...factList({ Pivot: cellText(node.pivot), ...sizes, Height: `${node.height}` }));
    fill("card-source", sourceBlock(node));
    fill(
      "children-title",
      node.children.length ? counted(node.children.length, "child", "children") : "No children",
    );
    byId("children-note").hidden = !node.children.length;
    fill("card-children", ...childLinks(card));
    fill("users-title", users.length ? `Used by ${counted(users.length, "card")}` : "No card uses this one");
    fill("card-users", ...users.map((user) => cardLink(user, "")));
    enable("card-before", node.number > 0 || isInline(node));
    enable("card-after", node.number < cards.length - 1);
    this.table.show(card, step);
  }
}
