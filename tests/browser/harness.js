// Runs the program and Chromium, and drives the page as a visitor does.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const repository = fileURLToPath(new URL("../..", import.meta.url));
export const program = resolve(process.env.SNAKY_PROGRAM ?? join(repository, "target/debug/snaky"));
export const published = (name) =>
  resolve(process.env.SNAKY_PUBLISHED ?? join(repository, "../shared/published"), name);

/** The certificate that most tests run on. They assume nothing of its moves. */
export const CERTIFICATE = process.env.SNAKY_CERTIFICATE ?? "@best";

export const scratch = mkdtempSync(join(tmpdir(), "snaky-page-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true };

/** The one object that `snaky ARGS --json` prints. */
export const snaky = (...args) =>
  JSON.parse(
    execFileSync(program, [...args, "--json"], { maxBuffer: 1 << 28, stdio: "pipe", encoding: "utf8" }),
  );

let pagesWritten = 0;

/** Writes a page, and returns its path. */
export function explore(...args) {
  const path = join(scratch, `page-${pagesWritten++}.html`);
  snaky("explore", ...args, "-o", path);
  return path;
}

export function launch() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(executablePath, "chromium is not on PATH, and CHROMIUM is not set");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Opens a page for `action`, and fails on any console message, script error or request. */
export async function visit(browser, path, action, { fragment = "", device = DESKTOP } = {}) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...device });
  const page = await context.newPage();
  const url = pathToFileURL(path).href;
  const faults = [];
  page.setDefaultTimeout(60_000);
  page.on("console", (message) => faults.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => faults.push(`error: ${error.stack || error.message}`));
  page.on(
    "request",
    (request) => request.url().split("#")[0] !== url && faults.push(`request: ${request.url()}`),
  );
  try {
    await page.goto(url + fragment);
    assert.deepEqual(faults, []);
    await action(page);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

/** Changes the fragment, as pasting a link does, and waits for the page to follow. */
export function follow(page, fragment) {
  return page.evaluate((fragment) => {
    history.replaceState(null, "", "#before");
    location.hash = fragment;
    return new Promise((done) => addEventListener("hashchange", () => done(), { once: true }));
  }, fragment);
}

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
    for (let x = box.x; x < box.x + box.width; x += unit) {
      for (let y = box.y + box.height; y > box.y; y -= unit) {
        if (path.isPointInFill(new DOMPoint(x + unit / 2, y - unit / 2)))
          cells.push([x / unit + 0, 0 - y / unit]);
      }
    }
    return cells;
  }, selector);
}

export const typed = (cells) => cells.join(" ");
export const sorted = (cells) => [...cells].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
