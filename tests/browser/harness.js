// Runs the program and the browsers, and drives the page as a visitor does.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const repository = fileURLToPath(new URL("../..", import.meta.url));
export const program = resolve(process.env.SNAKY_PROGRAM ?? join(repository, "target/debug/snaky"));
export const published = (name) =>
  resolve(process.env.SNAKY_PUBLISHED ?? join(repository, "../shared/published"), name);

export const PAPER = published("snaky-21.txt");

/** The certificate that most tests run on. They assume nothing of its moves. */
export const CERTIFICATE = process.env.SNAKY_CERTIFICATE ?? "@best";

export const scratch = mkdtempSync(join(tmpdir(), "snaky-page-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export const printed = (...args) =>
  execFileSync(program, args, { maxBuffer: 1 << 28, stdio: "pipe", encoding: "utf8" });

/** The one object that `snaky ARGS --json` prints. */
export const snaky = (...args) => JSON.parse(printed(...args, "--json"));

/** Writes a file, and returns its path. */
export function written(name, contents) {
  writeFileSync(join(scratch, name), contents);
  return join(scratch, name);
}

const pages = new Map();

/** Writes a page, once for the same arguments, and returns its path. */
export function explore(...args) {
  if (!pages.has(`${args}`)) {
    pages.set(`${args}`, join(scratch, `page-${pages.size}.html`));
    snaky("explore", ...args, "-o", pages.get(`${args}`));
  }
  return pages.get(`${args}`);
}

/** The path in an environment variable, or else of a program on `PATH`. */
export function findProgram(variable, ...names) {
  const onPath = names.flatMap((name) =>
    process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
  );
  const path = process.env[variable] ?? onPath.find(existsSync);
  assert.ok(path, `${names[0]} is not on PATH, and ${variable} is not set`);
  return path;
}

let sharedBrowser;
after(async () => (await sharedBrowser)?.close());

function sharedChromium() {
  const executablePath = findProgram("CHROMIUM", "chromium");
  return (sharedBrowser ??= chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] }));
}

async function newTab(browser, device) {
  const context = await (browser ?? (await sharedChromium())).newContext({
    reducedMotion: "reduce",
    ...device,
  });
  context.setDefaultTimeout(30_000);
  return context.newPage();
}

let [sharedTab, visits] = [undefined, 0];

/** A new tab costs more than most tests, so they share one. A new query in the address empties its storage. */
async function emptiedTab() {
  if (sharedTab) return sharedTab;
  sharedTab = await newTab(undefined, DESKTOP);
  await sharedTab.addInitScript(() => {
    if (!location.search || sessionStorage.visit === location.search) return;
    for (const area of [localStorage, sessionStorage]) area.clear();
    sessionStorage.visit = location.search;
  });
  return sharedTab;
}

/**
 * Opens a page for `action`, and fails on any console message, script error or request. A test that
 * changes its tab, as by stopping the clock, names a `device`, and gets a tab of its own.
 */
export async function visit(path, action, { fragment = "", device, browser } = {}) {
  const page = await (device ? newTab(browser, device) : emptiedTab());
  const url = `${pathToFileURL(path)}?${visits++}`;
  const faults = [];
  const listeners = Object.entries({
    console: (message) => faults.push(`console: ${message.text()}`),
    pageerror: (error) => faults.push(`error: ${error.stack || error.message}`),
    request: (request) => request.url().split("#")[0] !== url && faults.push(`request: ${request.url()}`),
  });
  for (const listener of listeners) page.on(...listener);
  try {
    await page.goto(url + fragment);
    assert.deepEqual(faults, []);
    await action(page);
    assert.deepEqual(faults, []);
  } finally {
    for (const listener of listeners) page.off(...listener);
    if (device) await page.context().close();
  }
}

/** Changes the fragment, as pasting a link does, and waits for the page to follow. */
export function follow(page, fragment) {
  return page.evaluate((fragment) => {
    const followed = new Promise((done) => addEventListener("popstate", () => done(), { once: true }));
    location.assign(fragment);
    return followed;
  }, fragment);
}

/** Takes a step in the browser's history, which must stay on the page. */
export function traverse(page, step) {
  return page.evaluate((step) => {
    history.go(step);
    return new Promise((done) => addEventListener("popstate", () => done(), { once: true }));
  }, step);
}

/** Clicks a control from within the page, which saves waiting for frames. */
export const press = (page, selector) =>
  page.evaluate((selector) => document.querySelector(selector).click(), selector);

/** Runs in the page: where the centre of a cell is on the screen, going by the board's printed coordinates. */
export function screenPoint([x, y]) {
  const labels = [...document.querySelectorAll("#board .axes text")];
  const along = (index, axis, value) => {
    const [first, second] = labels.slice(index, index + 2).map((label) => {
      const box = label.getBoundingClientRect();
      return {
        value: Number(label.textContent.replace("−", "-")),
        x: box.x + box.width / 2,
        y: box.y + box.height / 2,
      };
    });
    return (
      first[axis] + ((value - first.value) * (second[axis] - first[axis])) / (second.value - first.value)
    );
  };
  const firstRow = labels.findIndex((label) => label.getAttribute("y") !== labels[0].getAttribute("y"));
  return [along(0, "x", x), along(firstRow, "y", y)];
}

export const pointOf = (page, cell) => page.evaluate(screenPoint, cell);

export const clickCell = async (page, cell) => page.mouse.click(...(await pointOf(page, cell)));

/** The cells of the marks that a selector finds, each with the number that it shows. */
export function marks(page, selector) {
  return page.evaluate((selector) => {
    const read = (mark) => ({
      cell: mark.dataset.cell.split(",").map(Number),
      label: Number(mark.textContent),
    });
    return [...document.querySelectorAll(selector)].map(read);
  }, selector);
}

export const cellsOf = async (page, selector) => (await marks(page, selector)).map(({ cell }) => cell);

/** After this, replays move only by `page.clock.runFor`. */
export async function stopClock(page) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
}

export const isOnScreen = (page, selector) =>
  page.evaluate((selector) => {
    const { left, top, right, bottom, height } = document.querySelector(selector).getBoundingClientRect();
    return height > 0 && left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
  }, selector);

/** The text of each cell of a table's body. */
export function rowsOf(page, id) {
  return page.evaluate(
    (id) =>
      [...document.getElementById(id).rows].map((row) => [...row.cells].map((cell) => cell.textContent)),
    id,
  );
}

/** The cells that a drawn region covers, in (x, y) order. */
export function regionCells(page, selector) {
  return page.evaluate((selector) => {
    const [path, cells, unit] = [document.querySelector(selector), [], 24];
    const box = path.getBBox();
    const [left, bottom] = path.ownerSVGElement
      .querySelector(".ground")
      .dataset.corner.split(",")
      .map(Number);
    for (let x = box.x; x < box.x + box.width; x += unit) {
      for (let y = box.y + box.height; y > box.y; y -= unit) {
        if (path.isPointInFill(new DOMPoint(x + unit / 2, y - unit / 2)))
          cells.push([left + x / unit, bottom - y / unit]);
      }
    }
    return cells;
  }, selector);
}

export const typed = (cells) => cells.join(" ");
export const sorted = (cells) => [...cells].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
