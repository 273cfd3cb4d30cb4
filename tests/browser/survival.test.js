// A player's game is never lost.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cellsIn, longestReplies, repliesShown, seeded, showGame } from "./games.js";
import { DESKTOP, clickCell, explore, follow, press, stopClock, traverse, visit } from "./harness.js";

const path = explore("@L5");
const replies = longestReplies(["@L5"]);
const three = replies.slice(0, 3);

/** The replies of the game on show, with those that are undone, and of each earlier game. */
async function readGames(page) {
  const { shown, earlier, isOwn } = await page.evaluate(() => ({
    shown: [...document.querySelectorAll("#moves td:nth-child(2)")].map((cell) => cell.textContent).join(" "),
    earlier: [...document.querySelectorAll("#earlier-games button")].map((button) => button.textContent),
    isOwn: document.getElementById("own").getAttribute("aria-pressed") === "true",
  }));
  return { shown: cellsIn(shown), earlier: earlier.map(cellsIn), isOwn };
}

const startsWith = (game, start) => `${game.slice(0, start.length)}` === `${start}`;

async function play(page, cells) {
  for (const cell of cells) await clickCell(page, cell);
}

/** Takes random steps. It knows which of them may change which game, and nothing else of the page. */
async function wander(page, seed, steps) {
  await page.addInitScript(`Math.random = (${seeded})(${seed})`);
  await stopClock(page);
  await page.reload();
  const random = seeded(seed);
  const any = (items) => items[Math.floor(random() * items.length)];
  const anyCell = () => [any([-1, 0, 1, 2, 3, 4, 5]), any([0, 1, 2, 3, 4, 5, 6])];
  let [entry, lastEntry] = [0, 0];
  const navigate = async (fragment) => {
    if (new URL(page.url()).hash === fragment) return;
    await follow(page, fragment);
    lastEntry = ++entry;
  };
  const step = async (by) =>
    entry + by >= 0 && entry + by <= lastEntry && (await traverse(page, by), (entry += by));
  const keepShown = {
    back: () => step(any([-1, -1, -2, -3])),
    forward: () => step(any([1, 1, 2])),
    reload: () => page.reload(),
    view: () => navigate(any(["#cards", "#check", "#cards&card=7"])),
    seek: () => press(page, any(["#undo", "#undo", "#redo", "#first", "#last", "#run", "#heights"])),
    key: () => page.keyboard.press(any(["ArrowLeft", "ArrowRight"])),
    board: () => page.selectOption("#board-kind", any(["square", "plane"]), { force: true }),
  };
  const keepOwn = {
    replay: () => press(page, any(["#longest", "#random"])),
    own: () => press(page, "#own"),
    link: () => navigate(`#play&game=${anyCell()}+${anyCell()}${any(["", "&board=plane", "+oops"])}`),
  };
  const changeShown = { click: () => clickCell(page, anyCell()), restart: () => press(page, "#restart") };
  const actions = {
    ...keepShown,
    ...keepOwn,
    ...changeShown,
    resume: () => press(page, "#earlier-games button"),
  };
  const [played, trail] = [[], []];
  let [own, before] = [[], await readGames(page)];
  while (trail.length < steps) {
    const name = any([
      ...Object.keys(actions),
      "back",
      "own",
      "click",
      "click",
      "click",
      "click",
      "click",
      "click",
    ]);
    if (name === "resume" && !before.earlier.length) continue;
    trail.push(name);
    await actions[name]();
    const story = `seed ${seed}: ${trail.join(" ")}`;
    if (await page.evaluate(() => document.getElementById("play-view").hidden)) await navigate("#play");
    const now = await readGames(page);
    if (name in keepShown) assert.deepEqual(now.shown, before.shown, story);
    const mayChangeOwn = name === "resume" || !own.length || (before.isOwn && name in changeShown);
    if (now.isOwn && mayChangeOwn) own = now.shown;
    if (now.isOwn) assert.deepEqual(now.shown, own, story);
    if (name === "click" && `${now.shown}` !== `${before.shown}`) played.push(now.shown);
    for (const game of played)
      assert.ok(
        [now.shown, own, ...now.earlier].some((kept) => startsWith(kept, game)),
        `${story} loses ${game.join(" ")}`,
      );
    before = now;
  }
  await press(page, "#own");
  assert.deepEqual((await readGames(page)).shown, own);
  assert.ok(played.length > 5, "too few moves were played to tell");
}

for (const seed of [1, 2])
  test(`random controls, links, reloads and history lose no move (seed ${seed})`, () =>
    visit(path, (page) => wander(page, seed, 90), { device: DESKTOP }));

test("nothing that is done to a replay touches the player's game", () =>
  visit(path, async (page) => {
    await play(page, three);
    for (const action of [
      () => press(page, "#restart"),
      () => page.selectOption("#board-kind", "plane"),
      () => page.reload(),
      () => clickCell(page, [5, 5]),
    ]) {
      await press(page, "#longest");
      await action();
      assert.match(await page.innerText("#aside"), /Your game, with 3 moves of yours, is kept/);
      await press(page, "#return");
      assert.deepEqual([await repliesShown(page), await page.inputValue("#board-kind")], [three, "square"]);
    }
  }));

// The shared tab empties its storage when a document does not find its mark there in time, so this has its own.
test("an old entry of the history shows the latest moves, even from another document", () =>
  visit(
    path,
    async (page) => {
      await play(page, three.slice(0, 1));
      await follow(page, "#cards");
      await follow(page, "#play");
      await play(page, three.slice(1));
      // Another document, in the same process: storage that was just written is slow to reach any other.
      await page.goto(page.url().split("#")[0]);
      assert.deepEqual(await repliesShown(page), three);
      await Promise.all([
        page.waitForEvent("load"),
        page.evaluate(() => void setTimeout(() => history.go(-3))),
      ]);
      assert.deepEqual(await repliesShown(page), three);
    },
    { device: DESKTOP },
  ));

test("a game that the other board cannot hold stays, and the page says why", () =>
  visit(path, async (page) => {
    const game = cellsIn("7,7 0,0");
    await showGame(page, game, "plane");
    await page.selectOption("#board-kind", "square");
    assert.match(await page.innerText("#notice"), /board stays.*move 1.*\(7,\s7\) is off the board/);
    assert.deepEqual([await repliesShown(page), await page.inputValue("#board-kind")], [game, "plane"]);
  }));

test("a new tab offers the earlier games, until they are deleted", () =>
  visit(
    path,
    async (page) => {
      await play(page, three);
      const tab = await page.context().newPage();
      await tab.goto(page.url().split("#")[0]);
      await clickCell(tab, [5, 5]);
      await tab.click("#earlier summary");
      await tab.click("#earlier-games button");
      assert.deepEqual(await readGames(tab), { shown: three, earlier: [[[5, 5]]], isOwn: true });
      await tab.click("#forget");
      await tab.reload();
      assert.deepEqual(await readGames(tab), { shown: three, earlier: [], isOwn: true });
    },
    { device: DESKTOP },
  ));

test("a browser that stores nothing still keeps the game through a replay and a reload", () =>
  visit(
    path,
    async (page) => {
      await page.addInitScript(() => {
        for (const area of ["localStorage", "sessionStorage"])
          Object.defineProperty(window, area, {
            get() {
              throw new DOMException("denied", "SecurityError");
            },
          });
      });
      await page.reload();
      await play(page, three);
      await press(page, "#random");
      await page.reload();
      await press(page, "#own");
      assert.deepEqual(await repliesShown(page), three);
      await press(page, "#restart");
      assert.deepEqual((await readGames(page)).earlier, [three]);
    },
    { device: DESKTOP },
  ));
