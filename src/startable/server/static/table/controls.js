// Turns clicks on a scene into actions. `kit/drawing/controls.py` writes the attributes read here.

import { all, askYesOrNo, closestTarget, isTyping, one, placeBeside } from "../shared/dom.js";
import { menuOf } from "./click-paths.js";
import { keepingFocus } from "./focus.js";
import { pressTool, toolActionsAt } from "./tools.js";
import { hideTip, showTip } from "./tooltip.js";
import { enlarge } from "./zoom.js";

const SVG = "http://www.w3.org/2000/svg";
const preview = one("#preview", SVGGElement);

/** @type {{menu: HTMLElement, opener: HTMLElement | SVGElement} | null} */
let open = null;
let pointerType = "";
/** @type {Element | null} The spot that was tapped once, whose path is previewed. */
let tapped = null;

/** @param {HTMLElement} menu */
function choicesOf(menu) {
  return all("[data-act]", menu);
}

function placeMenu() {
  // To choose between pictures, one has to see what lies around the spot.
  if (open) placeBeside(open.menu, open.opener, open.menu.querySelector("svg") !== null);
}

export function closeMenu() {
  tapped = null;
  preview.replaceChildren();
  if (!open) return;
  const { menu, opener } = open;
  open = null;
  if (menu.contains(document.activeElement)) opener.focus({ preventScroll: true });
  menu.removeAttribute("data-open");
  opener.removeAttribute("aria-expanded");
  hideTip();
}

/** @param {HTMLElement | SVGElement} opener */
export function openMenu(opener) {
  closeMenu();
  const menu = menuOf(opener);
  open = { menu, opener };
  menu.setAttribute("data-open", "");
  opener.setAttribute("aria-expanded", "true");
  placeMenu();
  if (!isTyping()) (choicesOf(menu)[0] ?? all("button", menu)[0])?.focus({ preventScroll: true });
}

/**
 * Shows on the board what a choice would do.
 * @param {Element | null} choice
 * @param {Element} [opener] The spot whose menu it is in.
 */
export function showPreview(choice, opener = open?.opener) {
  preview.replaceChildren();
  const path = choice?.getAttribute("data-path");
  if (path) {
    const line = preview.appendChild(document.createElementNS(SVG, "polyline"));
    line.setAttribute("points", path);
  }
  const picture = choice?.querySelector("svg");
  if (picture && opener) {
    const ghost = preview.appendChild(document.createElementNS(SVG, "g"));
    ghost.setAttribute("transform", opener.getAttribute("transform") ?? "");
    ghost.append(...picture.cloneNode(true).childNodes);
  }
}

/**
 * Asks the player to confirm a move that looks like a mistake.
 * @param {string | undefined} warning
 */
export async function confirmed(warning) {
  if (!warning) return true;
  one("#confirm-text", HTMLElement).textContent = warning;
  return askYesOrNo(one("#confirm", HTMLDialogElement));
}

/**
 * Applies a frame's patch, and then repairs the open menu and the focus, which it may have removed.
 * @param {() => void} patch
 * @param {boolean} newPrompt
 */
export function applyPatch(patch, newPrompt) {
  if (newPrompt) closeMenu();
  keepingFocus(() => {
    patch();
    if (open && !(open.menu.isConnected && open.opener.dataset.menu)) closeMenu();
  });
  const insistent = document.querySelector("#menus > [data-insistent]")?.getAttribute("data-key");
  if (insistent && newPrompt) openMenu(one(`[data-menu="${CSS.escape(insistent)}"]`, SVGElement));
}

/** @param {(actions: string[], choice: HTMLElement | SVGElement) => void} send */
export function listen(send) {
  /**
   * @param {HTMLElement | SVGElement} choice
   * @param {string} [first]
   */
  function take(choice, first) {
    const actions = (toolActionsAt(choice) ?? choice.dataset.act ?? "").split("|");
    const far = choice.matches("[data-spot][data-path]");
    const unseen = pointerType === "touch" && (enlarge(choice) || (far && choice !== tapped));
    closeMenu();
    if (!unseen) return send(first ? [first, ...actions] : actions, choice);
    tapped = choice;
    showPreview(choice);
    showTip(choice, far ? "Tap again to go." : "Tap again to choose it.");
  }

  /** @param {HTMLElement | SVGElement} opener */
  function press(opener) {
    const choices = choicesOf(menuOf(opener));
    const usual = choices.find((choice) => choice.hasAttribute("data-usual"));
    const again = open?.opener === opener;
    // A mouse has already shown the path and its cost by hovering. A finger has not.
    if (usual && (again || (choices.length === 1 && pointerType === "mouse"))) take(usual, opener.dataset.first);
    else if (again) closeMenu();
    else {
      if (pointerType === "touch") enlarge(opener);
      openMenu(opener);
    }
  }

  // Only clicks act, and a browser sends none for a scroll or a pinch.
  document.addEventListener("click", (event) => {
    const choice = closestTarget(event, "[data-act], [data-ready]");
    const opener = closestTarget(event, "[data-menu]");
    const tool = closestTarget(event, "[data-tool]");
    if (choice) take(choice, open?.menu.contains(choice) ? open.opener.dataset.first : undefined);
    else if (tool) {
      closeMenu();
      pressTool(tool);
    } else if (opener) press(opener);
    else if (!closestTarget(event, ".menu")) closeMenu();
  });
  document.addEventListener("pointerdown", (event) => (pointerType = event.pointerType));

  for (const type of ["pointerover", "focusin"]) {
    document.addEventListener(type, (event) => {
      if (type === "focusin" && !open && !closestTarget(event, ":focus-visible")) return; // the page moved it, after a click
      const opener = closestTarget(event, "[data-menu]");
      const choice = closestTarget(event, open ? ".menu [data-act]" : "[data-path]");
      if (choice || !open) showPreview(choice ?? (opener && menuOf(opener).querySelector("button[data-path]")));
    });
  }

  document.addEventListener(
    "keydown",
    (event) => {
      pointerType = "";
      if (!open || isTyping()) return;
      const choices = all("button", open.menu); // an unavailable one says why
      const place = choices.findIndex((choice) => choice === document.activeElement);
      const turn = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1, Tab: event.shiftKey ? -1 : 1 }[event.key];
      if (event.key === "Escape") closeMenu();
      else if (turn) choices.at((place + turn) % choices.length)?.focus();
      else return;
      event.preventDefault();
      event.stopPropagation();
    },
    { capture: true },
  );
  for (const type of ["resize", "scroll"]) addEventListener(type, placeMenu, { capture: true });
}
