// Links into the page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cellsIn, repliesShown } from "./games.js";
import { PAPER, clickCell, explore, follow, press, traverse, visit } from "./harness.js";

const path = explore(PAPER);
const game = cellsIn("7,8 8,6 10,8");
const WHOLE = "#play&game=7,8+8,6+10,8&proof=3fa12d36";

test("the address is a link to the game and the position, and a visit to a card keeps them", () =>
  visit(path, async (page) => {
    for (const cell of game) await clickCell(page, cell);
    await press(page, "#undo");
    assert.equal(new URL(page.url()).hash, "#play&game=7,8+8,6+10,8&at=2&proof=3fa12d36");
    await page.click("#terms summary");
    await page.click("#why-words a");
    await page.reload();
    await page.click("#play-tab");
    assert.deepEqual(await repliesShown(page), game.slice(0, 2));
    await press(page, "#redo");
    assert.deepEqual(await repliesShown(page), game);
  }));

test("the links of the first release open as they did", () =>
  visit(
    path,
    async (page) => {
      assert.deepEqual(await repliesShown(page), cellsIn("7,8"));
      assert.equal(await page.inputValue("#board-kind"), "plane");
      await press(page, "#redo");
      assert.deepEqual(await repliesShown(page), cellsIn("7,8 -1,18"));
      await follow(page, "#cards&card=603.1&game=7,8+8,6+10,8&proof=3fa12d36");
      assert.match(await page.innerText("#card-title"), /^Card 603\.1 /);
      assert.ok(await page.isHidden("#notice"));
      await follow(page, "#play");
      assert.deepEqual(await repliesShown(page), game);
    },
    { fragment: "#play&game=7,8+-1,18&at=1&board=plane&proof=3fa12d36" },
  ));

test("a link survives being escaped", () =>
  visit(path, async (page) => {
    const escaped = encodeURIComponent(WHOLE.slice(1));
    for (const link of [
      WHOLE.replaceAll("+", "%2B"),
      WHOLE.replaceAll("&", "&amp;"),
      `#${escaped}`,
      `#${encodeURIComponent(escaped)}`,
    ]) {
      await press(page, "#restart");
      await follow(page, link);
      assert.deepEqual([await repliesShown(page), await page.isHidden("#notice")], [game, true], link);
    }
  }));

test("a link that is cut anywhere in its game or after it gets a message", () =>
  visit(path, async (page) => {
    for (let length = "#play&g".length; length < WHOLE.length; length++) {
      await follow(page, WHOLE.slice(0, length));
      assert.ok(await page.evaluate(() => !document.getElementById("notice").hidden), WHOLE.slice(0, length));
    }
  }));

test("a damaged link gets a message that names the fault, and as much of its game as is sound", () =>
  visit(path, async (page) => {
    for (const [end, message] of [
      ["", /may have been cut short/],
      ["+8,", /damaged.*before move 2: “8,” is not a cell/],
      ["+7,8", /damaged.*is taken/],
      ["+999,999", /damaged.*off the board/],
      ["+%3Cb%3E%E0%A4", /damaged.*“<b>.*not a cell/],
      ["&at=7", /damaged.*no position “7”/],
      ["&board=torus", /damaged.*not a board/],
      ["&card=9999999", /damaged.*no card/],
      ["&pro", /damaged.*means nothing/],
      ["&proof=3f", /damaged.*cut off/],
      ["&proof=00000000", /another certificate/],
    ]) {
      await follow(page, `#game=7,8${end}`);
      assert.match(await page.innerText("#notice"), message);
      assert.deepEqual(await repliesShown(page), cellsIn("7,8"));
    }
  }));

test("a message goes on Back, and does not return on Forward", () =>
  visit(path, async (page) => {
    await follow(page, "#game=oops");
    assert.ok(await page.isVisible("#notice"));
    for (const step of [-1, 1]) {
      await traverse(page, step);
      assert.ok(await page.isHidden("#notice"));
    }
  }));
