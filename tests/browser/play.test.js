// What the Play view shows, and its controls.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertSameGame, longestReplies, repliesShown, showGame, shownGame } from "./games.js";
import {
  CERTIFICATE,
  DESKTOP,
  PAPER,
  cellsOf,
  clickCell,
  explore,
  follow,
  isOnScreen,
  pointOf,
  press,
  regionCells,
  snaky,
  sorted,
  stopClock,
  visit,
} from "./harness.js";

const path = explore(CERTIFICATE);
const replies = longestReplies([CERTIFICATE]);

test("the first screen has none of the proof's terms, and one click brings them", () =>
  visit(path, async (page) => {
    const terms = /pivot|child|envelope|requirement|\bcard\b|killed|line \d/gi;
    const termsOnShow = async () =>
      new Set(
        (await page.innerText("#play-view"))
          .toLowerCase()
          .match(terms)
          ?.map((term) => term.slice(0, 4)),
      );
    assert.deepEqual(await termsOnShow(), new Set());
    await clickCell(page, replies[0]);
    assert.deepEqual(await termsOnShow(), new Set());
    await page.click("#terms summary");
    await page.waitForSelector("#why-children .chosen");
    assert.equal((await termsOnShow()).size, 7);
  }));

test("a double click plays once and shows no error, and so does a key that is held", () =>
  visit(path, async (page) => {
    await page.mouse.dblclick(...(await pointOf(page, replies[0])));
    assert.deepEqual([await repliesShown(page), await page.isHidden("#notice")], [[replies[0]], true]);
    await page.mouse.move(...(await pointOf(page, replies[1])));
    await page.focus("#board");
    for (let repeat = 0; repeat < 2; repeat++) await page.keyboard.down("Enter");
    await page.keyboard.up("Enter");
    assert.deepEqual([await repliesShown(page), await page.isHidden("#notice")], [replies.slice(0, 2), true]);
  }));

test("undo, redo and restart", () =>
  visit(path, async (page) => {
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

test("an occupied cell is refused with a reason on the screen, and so is a move after the end", () =>
  visit(path, async (page) => {
    await clickCell(page, replies[0]);
    const before = await shownGame(page);
    await clickCell(page, before.maker[1]);
    assert.match(await page.textContent("#notice"), /is taken: it holds Maker’s stone 2/);
    await clickCell(page, replies[0]);
    assert.match(await page.textContent("#notice"), /is taken: it holds Breaker’s stone 1/);
    assert.deepEqual(await shownGame(page), before);
    await showGame(page, replies);
    assert.equal((await regionCells(page, "#board .finished")).length, 6);
    assert.deepEqual(
      await regionCells(page, "#board .finished"),
      sorted(await cellsOf(page, "#board .winning")),
    );
    await page.evaluate(() => scrollTo(0, 150));
    assert.ok(!(await isOnScreen(page, "h1")));
    await clickCell(page, replies[0]);
    assert.match(await page.textContent("#notice"), /Maker has already won/);
    assert.ok(await isOnScreen(page, "#notice"));
  }));

test("the paper's example move is explained in words and on the board", () =>
  visit(explore(PAPER), async (page) => {
    const card = (number) => snaky("show", PAPER, "--card", `${number}`).cards[0];
    await press(page, "#terms summary");
    await clickCell(page, [7, 8]);
    assert.match(await page.textContent("#why-plain"), /spoiled 31 of Maker’s 32 plans/);
    assert.match(
      await page.textContent("#why-words"),
      /killed 31 of the 32 children of card\s727.*card\s708, mirrored in the rising diagonal\./,
    );
    assert.match(await page.textContent("#status"), /at most 19 more moves/);
    assert.equal(await page.locator("#why-children .killed").count(), 31);
    assert.equal(await page.textContent("#why-children .chosen"), "708");
    assert.equal(await page.textContent("#why-source code"), readFileSync(PAPER, "utf8").split("\n")[702]);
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
    assert.match(await page.innerText("#child-words"), /^Card 648, shifted by \(4,\s3\): killed/);
    await clickCell(page, [8, 6]);
    assert.ok(
      (await page.textContent("#why-words"))
        .replaceAll("\u00a0", " ")
        .includes(`(${card(684).pivot.join(", ")}) on the card, lands on (11, 8) on the board`),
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
  visit(
    path,
    async (page) => {
      const at = async () => (await repliesShown(page)).length;
      await stopClock(page);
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
        await press(page, `#${id}`);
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
    },
    { device: DESKTOP },
  ));

test("after a click on a control, Space and the arrows still steer the game", () =>
  visit(
    path,
    async (page) => {
      const settings = () =>
        page.evaluate(() =>
          [...document.querySelectorAll("#controls :is(input, select), #terms")].map(
            ({ checked, open, value }) => checked ?? open ?? value,
          ),
        );
      await stopClock(page);
      await showGame(page, replies.slice(0, 4));
      for (const control of [
        ".toggle",
        "#speed",
        "#board-kind",
        "#terms summary",
        "#moves tr:nth-child(4) button",
        "#own",
      ]) {
        for (const key of ["ArrowLeft", "Space"]) {
          await press(page, "#first");
          await press(page, "#forward");
          await page.click(control);
          // A menu has the keys for as long as it is open.
          if (/speed|kind/.test(control)) await page.keyboard.press("Escape");
          const [before, at] = [await settings(), (await repliesShown(page)).length];
          await page.keyboard.press(key);
          assert.deepEqual(
            [await settings(), (await repliesShown(page)).length],
            [before, at + (key === "Space" ? 1 : -1)],
            `${control} ${key}`,
          );
        }
      }
      await page.focus("#longest");
      await page.keyboard.press("Enter");
      await page.keyboard.press("Space");
      assert.equal(await page.getAttribute("#run", "aria-label"), "Play");
    },
    { device: DESKTOP },
  ));

test("the keyboard alone plays a whole game and opens a card", () =>
  visit(path, async (page) => {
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
    await page.focus("#terms summary");
    await page.keyboard.press("Enter");
    await page.focus("#why-words a");
    await page.keyboard.press("Enter");
    await page.waitForSelector("#card-title:focus");
    await tabTo("step-forward");
    await page.keyboard.press("Enter");
    assert.match(await page.textContent("#step-words"), /^With /);
  }));
