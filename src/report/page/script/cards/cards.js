// The Cards view: one card, its children and the cards that use it.

import { cardLink, sourceBlock, thumbnail } from "../parts/card-parts.js";
import { data } from "../proof/data.js";
import { cards, childrenOf, nameOf, nodeNamed, placeCard, root, usersOf } from "../proof/deck.js";
import { byId, enable, factList, field, fill, html, onPress } from "../parts/dom.js";
import { boxAround, squared, widened } from "../proof/grid.js";
import { IntersectionView } from "./intersection.js";
import { cellText, counted, placementText } from "../proof/words.js";
/** @import { PlacedCard } from "../proof/deck.js" */
/** @import { DeckNode } from "../proof/unpack.js" */

/** @type {(name: string) => string} */
export const noSuchCard = (name) => `There is no card “${name}”: they run from 0 to ${cards.length - 1}.`;

/** @type {(card: PlacedCard) => string} */
function promise({ node, requirement, envelope }) {
  const stones = requirement.cells.length;
  const owns = stones ? `Maker owns the ${stones > 1 ? `${stones} stones` : "stone"} shown and ` : "";
  const area = counted(envelope.cells.length, "cell");
  return `If ${owns}Breaker owns nothing in this envelope of ${area}, then Maker, to move, wins within ${counted(node.height, "claim")}.`;
}

/** @type {(card: PlacedCard) => HTMLElement[]} */
function childLinks(card) {
  const box = widened(squared(boxAround(card.envelope.cells)), 1);
  return childrenOf(card).map((child) => {
    const label = `Card ${nameOf(child.node)}, ${placementText(child.placement)}`;
    const attributes = {
      class: "child",
      href: `#cards&card=${nameOf(child.node)}`,
      title: label,
      "aria-label": label,
    };
    return html("a", attributes, thumbnail(child, box), html("span", {}, nameOf(child.node)));
  });
}

export class CardsView {
  constructor() {
    this.node = root.node;
    this.table = new IntersectionView(root);
    /** @param {DeckNode} node */
    const open = (node) => (location.hash = `cards&card=${nameOf(node)}`);
    /** Two numbers may name one node, so the number alone moves. @param {number} step */
    const neighbour = (step) => {
      let number = this.node.number + step;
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

  draw() {
    const { node } = this;
    const card = placeCard(node);
    const users = usersOf(node);
    const kind = node.part
      ? ["inline in ", cardLink(cards[node.number].node)]
      : [node === root.node ? "the whole proof" : node.children.length ? "" : "a base"];
    field("card-name").value = nameOf(node);
    fill("card-error");
    fill("card-title", `Card ${nameOf(node)} `, html("small", {}, ...kind));
    fill("card-promise", promise(card));
    const sizes = {
      Requirement: counted(node.requirement.length, "cell"),
      Envelope: counted(card.envelope.cells.length, "cell"),
    };
    fill("card-facts", ...factList({ Pivot: cellText(node.pivot), ...sizes, Height: `${node.height}` }));
    fill("card-source", sourceBlock(node));
    fill(
      "children-title",
      node.children.length ? counted(node.children.length, "child", "children") : "No children",
    );
    fill("card-children", ...childLinks(card));
    fill("users-title", users.length ? `Used by ${counted(users.length, "card")}` : "No card uses this one");
    fill("card-users", ...users.map((user) => cardLink(user, "")));
    enable("card-before", node.number > 0);
    enable("card-after", node.number < cards.length - 1);
    this.table.show(card);
  }
}
