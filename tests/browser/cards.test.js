// The Cards view draws what `snaky show` and `snaky table` print.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  CERTIFICATE,
  PAPER,
  cellsOf,
  explore,
  follow,
  press,
  regionCells,
  rowsOf,
  snaky,
  traverse,
  visit,
} from "./harness.js";

const path = explore(CERTIFICATE);
const { cards } = snaky("show", CERTIFICATE, "--all");

async function jumpTo(page, name) {
  await page.fill("#card-name", `${name}`);
  await page.keyboard.press("Enter");
  await page.waitForFunction(
    (name) => document.getElementById("card-title").textContent.startsWith(`Card ${name} `),
    name,
  );
}

test("cards from the first to the last have the program's sets and tables", () =>
  visit(path, async (page) => {
    await page.click("#cards-tab");
    for (let tenth = 0; tenth <= 10; tenth++) {
      const { card, pivot, requirement, envelope, height } =
        cards[Math.round((tenth / 10) * (cards.length - 1))];
      await jumpTo(page, card);
      assert.deepEqual(await regionCells(page, "#card-picture .envelope"), envelope);
      assert.deepEqual(await cellsOf(page, "#card-picture .maker"), requirement);
      assert.deepEqual(await cellsOf(page, "#card-picture .pivot"), [pivot]);
      assert.match(
        await page.textContent("#card-promise"),
        new RegExp(`Maker’s move.*within ${height} move`),
      );
      const rows = tenth ? snaky("table", CERTIFICATE, "--card", `${card}`).rows : [];
      assert.deepEqual(
        (await rowsOf(page, "table-rows")).map((row) => row.slice(1).map(Number)),
        rows.map((row) => [
          row.requirement.length,
          row.envelope_cells,
          row.height,
          row.placements,
          row.remaining,
        ]),
      );
      assert.equal(
        await page.locator("#card-children a").count(),
        rows.reduce((sum, row) => sum + row.placements, 0),
      );
    }
    await page.fill("#card-name", `${cards.length}`);
    await page.keyboard.press("Enter");
    assert.match(await page.textContent("#card-error"), /There is no card/);
  }));

test("a child names its user, and Back returns to the child", () =>
  visit(path, async (page) => {
    await page.click("#cards-tab");
    const child = await page.textContent("#card-children span");
    await page.click("#card-children a");
    await page.click(`#card-users a:text-is("${cards.length - 1}")`);
    await page.waitForSelector("#card-title:has-text('the whole proof')");
    await page.goBack();
    await page.waitForSelector(`#card-title:has-text("Card ${child}")`);
    assert.equal(await page.inputValue("#card-name"), child);
  }));

test("Back, a reload and the Cards tab bring back the card, its table's rows and the place on the page", () =>
  visit(explore(PAPER), async (page) => {
    const assertAsLeft = async () => {
      await page.waitForFunction(() => scrollY === 850);
      assert.match(await page.textContent("#step-words"), /of card 708, .* share 31 cells/);
      assert.match(page.url(), /#cards&card=727&/);
    };
    await follow(page, "#cards&card=727");
    for (let row = 0; row < 2; row++) await press(page, "#step-forward");
    await page.evaluate(() => scrollTo(0, 850));
    for (const link of ["#card-children a", "#play-tab"]) {
      await press(page, link);
      await page.waitForFunction(() => scrollY !== 850);
      await traverse(page, -1);
      await assertAsLeft();
    }
    await page.reload();
    await assertAsLeft();
    await follow(page, "#cards&card=708");
    await follow(page, "#play");
    await page.click("#cards-tab");
    assert.match(await page.innerText("#card-title"), /^Card 708/);
  }));

test("the definition and the rule have their conditions, and each term of the view has a key", () =>
  visit(path, async (page) => {
    await follow(page, "#cards");
    for (const [id, words] of [
      ["definition", /with Maker to move.*has won, or wins/],
      ["rule-words", /except the pivot/],
      ["rule-reason", /misses some child’s envelope, because/],
      ["table-key", /Requires.*Envelope.*Placed.*Remaining/],
      ["name-key", /inline.*\d+\.1 is the first/],
      ["frame-note", /own coordinates/],
      ["card-source", /number, its pivot and its children/],
    ])
      assert.match(await page.innerText(`#${id}`), words);
  }));

test("the paper's table shrinks to the pivot, and its first card tells the rule", () =>
  visit(explore(PAPER), async (page) => {
    await follow(page, "#cards");
    assert.equal(await page.locator("#rule-steps svg").count(), 4);
    assert.equal(await page.textContent("#rule-steps a"), "card\u00a06");
    assert.equal((await regionCells(page, "#rule-steps .common")).length, 4);
    for (const remaining of [35, 31, 21, 12, 4, 0]) {
      await page.keyboard.press("ArrowRight");
      assert.equal((await regionCells(page, "#card-picture .common")).length, remaining);
    }
    assert.match(await page.textContent("#step-words"), /no common cell is left but the pivot/);
    await jumpTo(page, "603.1");
    assert.match(await page.textContent("#card-source mark"), /^\(12 [^()]*\)$/);
  }));
