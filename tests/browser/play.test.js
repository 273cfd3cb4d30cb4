// What the Play view shows, and its controls.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { assertSameGame, longestReplies, played, shownGame } from "./games.js";
import {
  CERTIFICATE,
  PHONE,
  cellsOf,
  clickCell,
  explore,
  follow,
  launch,
  marks,
  pointOf,
  published,
  regionCells,
  snaky,
  sorted,
  visit,
} from "./harness.js";

const browser = await launch();
after(() => browser.close());

const path = explore(CERTIFICATE);
const replies = longestReplies([CERTIFICATE]);
const repliesShown = (page) => cellsOf(page, "#board .breaker");

test("undo, redo and restart", () =>
  visit(browser, path, async (page) => {
    for (const cell of replies.slice(0, 3)) await clickCell(page, cell);
    await page.click("#undo");
    await page.click("#undo");
    assert.deepEqual(await repliesShown(page), replies.slice(0, 1));
    await page.click("#redo");
    assert.deepEqual(await repliesShown(page), replies.slice(0, 2));
    await page.click("#undo");
    await clickCell(page, replies[2]);
    assert.deepEqual((await assertSameGame(page, [CERTIFICATE])).breaker, [replies[0], replies[2]]);
    assert.ok(await page.isDisabled("#redo"));
    await page.click("#restart");
    assert.deepEqual(await repliesShown(page), []);
  }));

test("an occupied cell is refused with a reason, and so is a move after the end", () =>
  visit(browser, path, async (page) => {
    await clickCell(page, replies[0]);
    const before = await shownGame(page);
    await clickCell(page, before.maker[1]);
    assert.match(await page.textContent("#status"), /is taken: it holds Maker’s stone 2/);
    await clickCell(page, replies[0]);
    assert.match(await page.textContent("#status"), /is taken: it holds Breaker’s stone 1/);
    assert.deepEqual(await shownGame(page), before);
    await follow(page, `#game=${replies.join("+")}`);
    assert.equal((await regionCells(page, "#board .finished")).length, 6);
    assert.deepEqual(
      await regionCells(page, "#board .finished"),
      sorted(await cellsOf(page, "#board .winning")),
    );
    await clickCell(page, replies[0]);
    assert.match(await page.textContent("#status"), /Maker has already won/);
  }));

test("the overlay gives the height after a reply at each free cell", () =>
  visit(browser, path, async (page) => {
    await clickCell(page, replies[0]);
    await page.check("#heights");
    const heights = await marks(page, "#board .height");
    assert.equal(heights.length, Math.max(...snaky("verify", CERTIFICATE).board) ** 2 - 3);
    for (const { cell, label } of new Map(heights.map((mark) => [mark.label, mark])).values()) {
      assert.equal(played([CERTIFICATE], [replies[0], cell]).steps[2].height, label);
    }
  }));

test("the paper's example move is explained in words and on the board", () =>
  visit(browser, explore(published("snaky-21.txt")), async (page) => {
    const card = (number) => snaky("show", published("snaky-21.txt"), "--card", `${number}`).cards[0];
    await clickCell(page, [7, 8]);
    assert.match(
      await page.textContent("#why-words"),
      /killed 31 of the 32 children of card\s727.*card\s708, mirrored in the rising diagonal\./,
    );
    assert.match(await page.textContent("#status"), /at most 19 more claims/);
    assert.equal(await page.locator("#why-children .killed").count(), 31);
    assert.equal(await page.textContent("#why-children .chosen"), "708");
    assert.equal(
      await page.textContent("#why-source code"),
      readFileSync(published("snaky-21.txt"), "utf8").split("\n")[702],
    );
    assert.deepEqual(
      await regionCells(page, "#board .envelope"),
      sorted(card(708).envelope.map(([x, y]) => [y, x])),
    );
    assert.deepEqual(await regionCells(page, "#board .before"), card(727).envelope);
    await page.hover("#why-children .killed");
    assert.deepEqual(
      await regionCells(page, "#board .preview"),
      card(648).envelope.map(([x, y]) => [x + 4, y + 3]),
    );
    await follow(page, "#game=7,8+8,6+10,8+9,7");
    assert.deepEqual(await cellsOf(page, "#board .maker:has(.frame)"), [
      [11, 8],
      [11, 7],
      [11, 9],
    ]);
    assert.deepEqual(await cellsOf(page, "#board .maker:has(.last)"), [[11, 9]]);
  }));

test("replay runs at three speeds, and follows its buttons and keys", () =>
  visit(browser, path, async (page) => {
    const at = async () => (await repliesShown(page)).length;
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(3_600_000);
    await clickCell(page, replies[1]);
    for (const [label, steps] of [
      ["Slow", 1],
      ["Normal", 2],
      ["Fast", 8],
    ]) {
      await page.selectOption("#speed", { label });
      await page.click("#longest");
      await page.clock.runFor(2100);
      assert.equal(await at(), steps);
    }
    await page.keyboard.press("Space");
    await page.clock.runFor(5000);
    assert.equal(await at(), 8);
    for (const [key, expected] of [
      ["ArrowLeft", 7],
      ["ArrowRight", 8],
    ]) {
      await page.keyboard.press(key);
      assert.equal(await at(), expected);
    }
    for (const [id, expected] of [
      ["last", replies.length],
      ["back", replies.length - 1],
      ["first", 0],
      ["forward", 1],
    ]) {
      await page.click(`#${id}`);
      assert.equal(await at(), expected);
    }
    await page.click("#run");
    await page.clock.runFor(60_000);
    assert.deepEqual([await at(), await page.getAttribute("#run", "aria-label")], [replies.length, "Play"]);
    await page.click("#random");
    await page.clock.runFor(60_000);
    assert.ok((await assertSameGame(page, [CERTIFICATE])).won);
    await page.click("#own");
    assert.deepEqual(await repliesShown(page), [replies[1]]);
  }));

test("a link brings back the game and the position, and a visit to a card keeps them", () =>
  visit(browser, path, async (page) => {
    for (const cell of replies.slice(0, 3)) await clickCell(page, cell);
    await page.click("#undo");
    await page.click("#why-words a");
    await page.waitForSelector("#card-title");
    await page.reload();
    await page.click("#play-tab");
    await page.waitForSelector("#board");
    assert.deepEqual(await repliesShown(page), replies.slice(0, 2));
    await page.click("#redo");
    assert.deepEqual(await repliesShown(page), replies.slice(0, 3));
  }));

test("a damaged link gets a message, and as much of its game as is sound", () =>
  visit(browser, path, async (page) => {
    const start = `#game=${replies[0]}`;
    for (const [end, message] of [
      ["+8,", /damaged.*before reply 2: “8,” is not a cell/],
      [`+${replies[0]}`, /damaged.*is taken/],
      ["+999,999", /damaged.*off the board/],
      ["+%3Cb%3E%E0%A4", /damaged.*“<b>.*not a cell/],
      ["&at=7", /damaged.*no position “7”/],
      ["&board=torus", /damaged.*not a board/],
      ["&card=9999999", /damaged.*no card/],
      ["&pro", /damaged.*means nothing/],
      ["&proof=3f", /damaged.*cut off/],
      ["&proof=00000000", /another certificate/],
    ]) {
      await follow(page, start + end);
      assert.match(await page.innerText("#notice"), message);
      assert.deepEqual(await repliesShown(page), [replies[0]]);
    }
    await page.reload();
    await page.click("#notice-close");
    await page.reload();
    assert.ok(await page.isHidden("#notice"));
  }));

test("the keyboard alone plays a whole game and opens a card", () =>
  visit(browser, path, async (page) => {
    const tabTo = async (id) => {
      for (let presses = 0; (await page.evaluate(() => document.activeElement.id)) !== id; presses++) {
        assert.ok(presses < 300, `Tab never reaches #${id}`);
        await page.keyboard.press("Tab");
      }
    };
    await tabTo("board");
    for (const [x, y] of replies) {
      const [[fromX, fromY]] = await cellsOf(page, "#board .cursor");
      for (let step = 0; step < Math.abs(x - fromX); step++)
        await page.keyboard.press(x > fromX ? "ArrowRight" : "ArrowLeft");
      for (let step = 0; step < Math.abs(y - fromY); step++)
        await page.keyboard.press(y > fromY ? "ArrowUp" : "ArrowDown");
      await page.keyboard.press("Enter");
    }
    assert.deepEqual(await repliesShown(page), replies);
    await tabTo("undo");
    await page.keyboard.press("Space");
    assert.deepEqual(await repliesShown(page), replies.slice(0, -1));
    await page.focus("#why-words a");
    await page.keyboard.press("Enter");
    await page.waitForSelector("#card-title:focus");
    await tabTo("step-forward");
    await page.keyboard.press("Enter");
    assert.match(await page.textContent("#step-words"), /^With /);
  }));

test("a phone plays by touch, and no view is wider than it, in light or dark", async () => {
  const backgrounds = new Set();
  for (const [colorScheme, width] of [
    ["light", 375],
    ["dark", 320],
  ]) {
    const action = async (page) => {
      for (const cell of replies.slice(0, 2)) await page.touchscreen.tap(...(await pointOf(page, cell)));
      assert.deepEqual(await repliesShown(page), replies.slice(0, 2));
      for (const view of ["#play", "#cards", "#check"]) {
        await follow(page, view);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, view);
      }
      backgrounds.add(await page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor));
    };
    await visit(browser, path, action, {
      device: { ...PHONE, colorScheme, viewport: { width, height: 740 } },
    });
  }
  assert.equal(backgrounds.size, 2);
});
