// Nothing moves, is lost or is left behind without the visitor being told.

import assert from "node:assert/strict";
import { test } from "node:test";
import { longestReplies, repliesShown } from "./games.js";
import { CERTIFICATE, PHONE, clickCell, explore, follow, pointOf, press, visit, written } from "./harness.js";

const path = explore(CERTIFICATE);
const replies = longestReplies([CERTIFICATE]);

test("on a low screen, scrolled down, the board stays put as the moves are listed", () =>
  visit(
    path,
    async (page) => {
      await page.evaluate(() => scrollTo(0, 10_000));
      const before = await page.locator("#board").boundingBox();
      for (const reply of replies.slice(0, 12)) await clickCell(page, reply);
      assert.deepEqual(await repliesShown(page), replies.slice(0, 12));
      assert.deepEqual(await page.locator("#board").boundingBox(), before);
    },
    { device: { viewport: { width: 1366, height: 650 } } },
  ));

test("once Maker has won, the key says what gold then means", () =>
  visit(path, async (page) => {
    const visible = () => Promise.all(["#heights-hint", "#copy-key"].map((id) => page.isVisible(id)));
    assert.deepEqual(await visible(), [true, false]);
    await press(page, "#longest");
    await press(page, "#last");
    assert.deepEqual(await visible(), [false, true]);
  }));

test("a bare link in a tab with a game says whose game that is, and the page's own tabs do not", () =>
  visit(path, async (page) => {
    await clickCell(page, replies[0]);
    for (const tab of ["#check-tab", "#play-tab"]) await page.click(tab);
    await page.waitForSelector("#play-view:visible");
    assert.equal(await page.isVisible("#notice"), false);
    await follow(page, "#play");
    await page.click("#notice-button");
    assert.deepEqual(await repliesShown(page), []);
  }));

test("a move that was undone does not keep the board from changing", () =>
  visit(path, async (page) => {
    await page.selectOption("#board-kind", "plane");
    await clickCell(page, [-2, 0]);
    await press(page, "#undo");
    await page.selectOption("#board-kind", "square");
    assert.deepEqual(
      [await page.inputValue("#board-kind"), await page.isVisible("#notice")],
      ["square", false],
    );
  }));

test("deleted games can be brought back, and so can a game that a click in its replay has left", () =>
  visit(path, async (page) => {
    await page.selectOption("#speed", "2000");
    for (const reply of replies.slice(0, 2)) await clickCell(page, reply);
    await press(page, "#run");
    await clickCell(page, [0, 0]);
    assert.match(await page.textContent("#notice"), /starts a new line/);
    await page.click("#notice-button");
    assert.deepEqual(await repliesShown(page), replies.slice(0, 2));
    await press(page, "#forget");
    assert.equal(await page.isVisible("#earlier"), false);
    await page.click("#notice-button");
    assert.equal(await page.textContent("#earlier-title"), "Earlier games (1)");
  }));

test("the prompt to tap again goes with its crosshair", () =>
  visit(
    path,
    async (page) => {
      await page.touchscreen.tap(...(await pointOf(page, replies[0])));
      assert.ok(await page.isVisible("#notice"));
      await press(page, "#heights");
      assert.equal(await page.isVisible("#notice"), false);
    },
    { device: PHONE },
  ));

test("inline cards are named by the file's own example, and found however they are typed", () =>
  visit(
    explore(written("inline.txt", "2 55 (11 1:011 0:001) (44 1:044 0:034)\n"), "--shape=domino"),
    async (page) => {
      const go = async (name) => {
        await page.fill("#card-name", name);
        await page.press("#card-name", "Enter");
      };
      const title = (name) =>
        page.waitForFunction(
          (name) => document.getElementById("card-title").textContent.startsWith(`Card ${name} `),
          name,
        );
      assert.match(await page.textContent("#name-key"), /2\.1 is the first .* card 2\./);
      await go("2.9");
      assert.match(await page.textContent("#card-error"), /the line of card 2 has 2 inline cards/);
      await go("2,2");
      await title("2.2");
      const address = await page.evaluate(() => location.href);
      await go("2.2");
      await page.goBack();
      await title("2");
      await page.goForward();
      await title("2.2");
      assert.equal(await page.evaluate(() => location.href), address);
      await press(page, "#card-before");
      await title("2");
    },
    { fragment: "#cards" },
  ));
