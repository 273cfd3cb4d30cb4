// The page in a stock Firefox, driven over WebDriver BiDi.

import assert from "node:assert/strict";
import { test } from "node:test";
import { firefox } from "playwright-core";
import { assertSameGame, longestReplies } from "./games.js";
import { CERTIFICATE, DESKTOP, clickCell, explore, findProgram, follow, traverse, visit } from "./harness.js";

test("Firefox plays a whole game, with Heights, a step back in history and a reload", async (context) => {
  const browser = await firefox.launch({
    channel: "moz-firefox",
    executablePath: findProgram("FIREFOX", "firefox-esr", "firefox"),
    // Left alone, it calls its maker's servers.
    firefoxUserPrefs: { "network.dns.disabled": true, "network.proxy.type": 0 },
  });
  context.after(() => browser.close());
  const replies = longestReplies([CERTIFICATE]);
  const action = async (page) => {
    for (const cell of replies.slice(0, 3)) await clickCell(page, cell);
    await follow(page, "#cards");
    await follow(page, "#play");
    for (const cell of replies.slice(3, -2)) await clickCell(page, cell);
    await traverse(page, -2);
    await page.reload();
    await page.click("#heights");
    assert.equal(await page.textContent(`#board .best[data-cell="${replies.at(-2)}"]`), "2");
    for (const cell of replies.slice(-2)) await clickCell(page, cell);
    const { breaker, won } = await assertSameGame(page, [CERTIFICATE]);
    assert.deepEqual([breaker, won], [replies, true]);
  };
  await visit(explore(CERTIFICATE), action, { browser, device: DESKTOP });
});
