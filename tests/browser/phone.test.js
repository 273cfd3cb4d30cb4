// The page on a small screen, with no pointer that hovers.

import assert from "node:assert/strict";
import { test } from "node:test";
import { longestReplies, repliesShown } from "./games.js";
import { CERTIFICATE, PHONE, explore, follow, isOnScreen, pointOf, press, snaky, visit } from "./harness.js";

const path = explore(CERTIFICATE);
const replies = longestReplies([CERTIFICATE]);
const tapCell = async (page, cell) => page.touchscreen.tap(...(await pointOf(page, cell)));

/** The text of whatever is cut off, or can be read only by hovering. */
const unreadable = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll("html, .scrolls, #move-list, .child, #card-name, [title]:not(button)")]
      .filter((element) => element.title || element.scrollWidth > element.clientWidth + 1)
      .map((element) => element.outerHTML.slice(0, 80)),
  );

test("a first tap only aims, and a second tap or the button claims", () =>
  visit(
    path,
    async (page) => {
      await tapCell(page, replies[1]);
      await tapCell(page, replies[0]);
      assert.deepEqual(await repliesShown(page), []);
      await tapCell(page, replies[0]);
      await tapCell(page, replies[1]);
      const [board, notice] = await Promise.all(
        ["#board", "#notice"].map((id) => page.locator(id).boundingBox()),
      );
      assert.ok(
        notice.y >= board.y + board.height || notice.y + notice.height <= board.y,
        "the button hides the board",
      );
      await page.tap("#notice-button");
      assert.deepEqual(await repliesShown(page), replies.slice(0, 2));
    },
    { device: { ...PHONE, viewport: { width: 360, height: 640 } } },
  ));

test("nothing is cut off at 360 px, the board fits on its side too, and dark follows the system", () =>
  visit(
    path,
    async (page) => {
      const background = () =>
        page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
      const { cards } = snaky("verify", CERTIFICATE);
      await press(page, "#terms summary");
      await press(page, "#longest");
      await press(page, "#last");
      for (const view of ["#play", "#check", ...[1, 2, 3].map((back) => `#cards&card=${cards - back}`)]) {
        await follow(page, view);
        await page.evaluate(() => (document.getElementById("card-name").value = "1124.4290"));
        assert.deepEqual(await unreadable(page), [], view);
        assert.equal(await page.evaluate(() => innerWidth), 360, view);
      }
      await follow(page, "#play");
      await page.setViewportSize({ width: 640, height: 320 });
      for (const top of [0, 400]) {
        await page.evaluate((top) => scrollTo(0, top), top);
        assert.ok(await isOnScreen(page, "#board"));
      }
      assert.deepEqual(await unreadable(page), []);
      const light = await background();
      await page.emulateMedia({ colorScheme: "dark" });
      assert.notEqual(await background(), light);
    },
    { device: PHONE },
  ));
