// Making and finding elements. Text always goes in as text, never as markup.

/** @typedef {Record<string, string | number | boolean>} Attributes */
/** @typedef {Node | string} Content */

/** @type {<E extends Element>(element: E, attributes: Attributes, content: Content[]) => E} */
function filled(element, attributes, content) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...content);
  return element;
}

/** @type {(tag: string, attributes?: Attributes, ...content: Content[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...content) =>
  filled(document.createElement(tag), attributes, content);

/** @type {(tag: string, attributes?: Attributes, ...content: Content[]) => SVGElement} */
export function svg(tag, attributes = {}, ...content) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, content);
}

/** @type {(id: string) => HTMLElement} */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/** An input or a select. @type {(id: string) => HTMLInputElement} */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @type {(id: string, ...content: Content[]) => void} */
export const fill = (id, ...content) => byId(id).replaceChildren(...content);

/** Unlike `disabled`, this lets a button keep the focus. @type {(id: string, enabled: boolean) => void} */
export const enable = (id, enabled) => byId(id).setAttribute("aria-disabled", `${!enabled}`);

/** @type {(id: string, action: () => void) => void} */
export function onPress(id, action) {
  byId(id).addEventListener("click", () => byId(id).getAttribute("aria-disabled") !== "true" && action());
}

/** The terms and values of a `dl`. @type {(facts: Record<string, Content>) => HTMLElement[]} */
export function factList(facts) {
  return Object.entries(facts).map(([term, value]) =>
    html("div", {}, html("dt", {}, term), html("dd", {}, value)),
  );
}

/** A table row that a click or a key selects. @type {(cells: Content[], label: string, select: () => void) => HTMLElement} */
export function selectableRow([first, ...rest], label, select) {
  const header = html("th", { scope: "row" }, html("button", { "aria-label": label }, first));
  const row = html("tr", {}, header, ...rest.map((cell) => html("td", {}, cell)));
  row.addEventListener("click", select);
  return row;
}

/** Marks one row as the current one, and those after it as still to come. @type {(id: string, current: number) => void} */
export function markRow(id, current) {
  [...byId(id).children].forEach((row, index) => {
    row.setAttribute("aria-current", `${index === current}`);
    row.classList.toggle("ahead", index > current);
  });
}

/** Copies text, and says on the button whether that worked. @type {(button: HTMLElement, text: string) => Promise<void>} */
export async function copyFrom(button, text) {
  const label = (button.dataset.label ??= button.textContent);
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Copy it by hand";
  }
  setTimeout(() => (button.textContent = label), 2000);
}
