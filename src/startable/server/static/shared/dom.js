// Typed functions that find, create and place elements, and the toast.

/**
 * Finds an element that the page must have, or throws.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function one(selector, type, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`The page has no ${selector}.`);
  return element;
}

/** @typedef {HTMLElement | SVGElement} Control */

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** The parts of a table page. */
export const PARTS = ".prompt, #coach, .board, .panels > *, .notices > *, #stage, .log, #chat";

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 */
export function all(selector, within = document) {
  return [.../** @type {NodeListOf<Control>} */ (within.querySelectorAll(selector))];
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 */
export function create(tag, properties, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return Object.assign(element, properties);
}

/** What waits for a tool to be picked up, or for its `details` to be opened. */
export const FOLDED = "[data-with-tool]:not([data-shown]), details:not([open]) > :not(summary)";

/** @param {Element} element Whether it is drawn and not behind a page, though perhaps scrolled out of sight. */
export function isShown(element) {
  return element.getClientRects().length > 0 && !element.closest(`${FOLDED}, [inert]`);
}

/** @param {Element} element */
export function middleOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Whether the player is writing or choosing in a field, which nothing may interrupt. */
export function isTyping() {
  return document.activeElement?.matches("input, select, textarea") ?? false;
}

/**
 * The nearest match at or above an event's target.
 * @param {Event} event
 * @param {string} selector
 */
export function closestTarget(event, selector) {
  const found = event.target instanceof Element ? event.target.closest(selector) : null;
  return found instanceof HTMLElement || found instanceof SVGElement ? found : null;
}

/**
 * Writes text only if it differs, because a screen reader reads a live region again at each write.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {HTMLDialogElement} dialog Shows it, and resolves to the value of the button that closed it, or "". */
export async function ask(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((closed) => dialog.addEventListener("close", closed, { once: true }));
  return dialog.returnValue;
}

/** @param {HTMLDialogElement} dialog Shows it, and resolves to whether its "yes" button closed it. */
export async function askYesOrNo(dialog) {
  return (await ask(dialog)) === "yes";
}

/** @param {Element} element SVG elements have no click() of their own. */
export function click(element) {
  element.dispatchEvent(new MouseEvent("click", { bubbles: true }));
}

/**
 * Puts a floating box beside an element, on whichever side has room, and keeps it in the window.
 * @param {HTMLElement} box
 * @param {Element} anchor
 * @param {boolean} [roomy] Also leave the anchor's neighbours uncovered.
 */
export function placeBeside(box, anchor, roomy = false) {
  const gap = 8;
  const tight = anchor.getBoundingClientRect();
  const room = roomy ? tight.width : 0;
  const around = new DOMRect(tight.x - room, tight.y - room, tight.width + 2 * room, tight.height + 2 * room);
  const { offsetWidth: width, offsetHeight: height } = box;
  const { clientWidth, clientHeight } = document.documentElement;
  let left = around.left + (around.width - width) / 2;
  let top = around.top + (around.height - height) / 2;
  if (around.right + width + 2 * gap <= clientWidth) left = around.right + gap;
  else if (around.left >= width + 2 * gap) left = around.left - width - gap;
  else if (around.bottom + height + 2 * gap <= clientHeight) top = around.bottom + gap;
  else top = around.top - height - gap;
  box.style.left = `${Math.max(gap, Math.min(left, clientWidth - width - gap))}px`;
  box.style.top = `${Math.max(gap, Math.min(top, clientHeight - height - gap))}px`;
}

/**
 * Marks a button as busy until its work is done, and ignores presses meanwhile.
 * @param {Element} button
 * @param {() => Promise<unknown>} work
 */
export async function whileBusy(button, work) {
  if (button.hasAttribute("aria-busy")) return;
  button.setAttribute("aria-busy", "true");
  await work().finally(() => button.removeAttribute("aria-busy"));
}

/** Writes each of the page's dates for the reader's time zone. */
export function showLocalDays() {
  for (const time of document.querySelectorAll("time")) {
    time.textContent = new Date(time.dateTime).toLocaleDateString("en", { dateStyle: "medium" });
  }
}

const toastBox = one("#toast", HTMLElement);
let toastTimer = 0;

/** @param {unknown} message A sentence, or an error that holds one. */
export function toast(message) {
  toastBox.textContent = message instanceof Error ? message.message : String(message);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toastBox.replaceChildren(), 6000);
}
