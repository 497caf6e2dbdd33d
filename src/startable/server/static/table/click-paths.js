// Finds a scene's controls: what can be acted on now, and which clicks send given actions.

import { all, FOLDED, isShown, one } from "../shared/dom.js";
import { toolsOf } from "./tools.js";

/**
 * @typedef {import("../shared/dom.js").Control} Control
 * @typedef {{actions: string, target: Control, tool?: string, opener?: Control}} ClickPath The last thing to click, and what comes before.
 */

/** @param {Control} opener */
export function menuOf(opener) {
  return one(`#menus > [data-key="${CSS.escape(opener.dataset.menu ?? "")}"]`, HTMLElement);
}

const MOVES = ":is([data-act], [data-ready], [data-menu], [data-tool], details:has([data-act]) > summary):not(.menu *)";
const PAGE_TURNS = "[data-go-to], [data-toggle], [data-opens]";

/** @param {Control} control */
function leadsToMove(control) {
  return control.matches("[data-act], [data-ready], :not([data-menu])") || isUsable(menuOf(control));
}

/** @param {Control} control Whether it only picks up a tool that does nothing to the game, such as one that opens settings. */
export function isIdleTool(control) {
  if (!control.matches("[data-tool]:not([data-act], [data-ready], [data-menu])")) return false;
  return !toolsOf(control).some((tool) => {
    const [withIt, used] = [`[data-with-tool="${CSS.escape(tool)}"]`, `[data-uses*="${CSS.escape(JSON.stringify(tool))}"]`];
    return document.querySelector(`${used}, :is(${withIt}, ${withIt} *):is([data-act], [data-menu])`);
  });
}

/** @param {ParentNode} [within] Everything that leads to a move now, also in a closed tab or behind a page. */
export function offers(within) {
  /** @param {Control} control */
  const isAway = (control) => control.closest("[data-stowed], [inert]") && !control.closest(FOLDED);
  return all(MOVES, within).filter((control) => (isAway(control) || isShown(control)) && leadsToMove(control) && !isIdleTool(control));
}

/** What shows of that, the tabs and slides that hold the rest, and what follows the game, in the order of the page. */
export function choices() {
  return all(`${MOVES}, ${PAGE_TURNS}, #tabs [data-choice], .notices :is(button, .button)`).filter((choice) => isShown(choice) && leadsToMove(choice));
}

/** @param {Element} menu */
function isUsable(menu) {
  return menu.querySelector("[data-act]") !== null;
}

/**
 * In the same order as `kit/drawing/clicks.py`, which writes a hint's words: the more direct ones first.
 * @returns {Generator<ClickPath>}
 */
export function* clickPaths() {
  /** @param {Control} control */
  const distance = (control) => (control.dataset.path ?? "").split(" ").length;
  for (const target of all("[data-act]:not(.menu *)").sort((a, b) => distance(a) - distance(b))) {
    yield { actions: target.dataset.act ?? "", target };
  }
  for (const opener of all("[data-menu]")) {
    const first = opener.dataset.first ? `${opener.dataset.first}|` : "";
    for (const target of all("[data-act]", menuOf(opener))) yield { actions: first + target.dataset.act, target, opener };
  }
  for (const target of all("[data-uses]")) {
    for (const [tool, actions] of Object.entries(JSON.parse(target.dataset.uses ?? "{}"))) yield { actions, target, tool };
  }
}

/** @param {string} actions */
export function clickPathTo(actions) {
  for (const path of clickPaths()) if (path.actions === actions) return path;
}
