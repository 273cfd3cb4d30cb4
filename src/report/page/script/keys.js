// Gives Space and the arrows to the view on show, unless they are meant for a control.

const CONTROLS = "button, input, select, summary, label";

/** @type {(press: (key: string) => boolean) => void} `press` returns whether the key meant something. */
export function listenForKeys(press) {
  /** A control keeps the focus after a click, though whoever clicked it expects no key to go there. @type {Element | null} */
  let clicked = null;
  addEventListener(
    "pointerdown",
    ({ target }) => (clicked = /** @type {Element} */ (target).closest(CONTROLS)),
  );
  addEventListener("keydown", (event) => {
    const { key } = event;
    const target = /** @type {HTMLElement} */ (event.target);
    if (key === "Tab") clicked = null;
    if (key !== " " && !key.startsWith("Arrow")) return;
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    if (target.matches("input[type=text]")) return;
    const wouldTakeKey = target.matches(key === " " ? CONTROLS : "select");
    if (wouldTakeKey && !clicked?.contains(target)) return;
    if (wouldTakeKey) target.blur();
    if (press(key) || wouldTakeKey) event.preventDefault();
  });
}
