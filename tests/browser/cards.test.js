// The Cards view draws what `snaky show` and `snaky table` print.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  CERTIFICATE,
  cellsOf,
  explore,
  follow,
  launch,
  published,
  regionCells,
  rowsOf,
  snaky,
  visit,
} from "./harness.js";

const browser = await launch();
after(() => browser.close());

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
  visit(browser, path, async (page) => {
    await page.click("#cards-tab");
    for (let tenth = 0; tenth <= 10; tenth++) {
      const { card, pivot, requirement, envelope, height } =
        cards[Math.round((tenth / 10) * (cards.length - 1))];
      await jumpTo(page, card);
      assert.deepEqual(await regionCells(page, "#card-picture .envelope"), envelope);
      assert.deepEqual(await cellsOf(page, "#card-picture .maker"), requirement);
      assert.deepEqual(await cellsOf(page, "#card-picture .pivot"), [pivot]);
      assert.match(await page.textContent("#card-promise"), new RegExp(`within ${height} claim`));
      const rows = tenth ? snaky("table", CERTIFICATE, "--card", `${card}`).rows : [];
      assert.deepEqual(
        (await rowsOf(page, "table-rows")).map((row) => row.slice(2).map(Number)),
        rows.map((row) => [row.envelope_cells, row.height, row.placements, row.remaining]),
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
  visit(browser, path, async (page) => {
    await page.click("#cards-tab");
    const child = await page.textContent("#card-children a");
    await page.click("#card-children a");
    await page.click(`#card-users a:text-is("${cards.length - 1}")`);
    await page.waitForSelector("#card-title:has-text('the whole proof')");
    await page.goBack();
    await page.waitForSelector(`#card-title:has-text("Card ${child}")`);
    assert.equal(await page.inputValue("#card-name"), child);
  }));

test("the paper's table shrinks to the pivot, and its first card tells the rule", () =>
  visit(browser, explore(published("snaky-21.txt")), async (page) => {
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
