// Remakes the README's picture, docs/page.png, from a position in the longest game.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { longestReplies, showGame } from "./games.js";
import { CERTIFICATE, explore, repository, visit } from "./harness.js";

const path = join(repository, "docs/page.png");

test("the picture stays under 200 kB", () =>
  visit(explore(CERTIFICATE), async (page) => {
    const replies = longestReplies([CERTIFICATE]);
    await showGame(page, replies.slice(0, Math.round(replies.length * 0.35)));
    await page.click("#terms summary");
    await page.waitForSelector("#why-children .chosen");
    await page.mouse.move(0, 0);
    await page.screenshot({ path });
    assert.ok(statSync(path).size < 200_000);
  }));
