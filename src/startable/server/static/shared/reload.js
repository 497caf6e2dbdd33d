// Loads the page anew: after an upgrade of the server, and so that nothing of one player's is left for the next.

/**
 * @typedef {object} Note All that a page leaves for the one that replaces it.
 * @property {string} [toast]
 * @property {boolean} [handover] The screen is being passed on.
 * @property {number} [outdated] When the server refused the page's version, by Date.now().
 */

/** While several servers are upgraded one by one, a new page may be refused too. */
const UPGRADE_GAP_MS = 10_000;
const HEALTH_MS = 5000;
const RETRY_MS = 1000;

/** From this script's address, which is assets/VERSION/shared/reload.js. See `server/assets.py`. */
export const VERSION = import.meta.url.split("/").at(-3) ?? "";

/** @type {Note} */
export const note = history.state?.note ?? {};
if (history.state?.note) {
  history.replaceState({ ...history.state, note: null }, "");
  history.scrollRestoration = "auto";
}

/** Whether our server answers at all, since one with a full disk still shows tables. A proxy's error is not JSON. */
export async function isReachable() {
  const response = await fetch("healthz", { cache: "no-store", signal: AbortSignal.timeout(HEALTH_MS) }).catch(() => null);
  await response?.text().catch(() => {});
  return response !== null && (response.ok || /json/.test(response.headers.get("content-type") ?? ""));
}

/**
 * Reloads the page once the server answers, because a browser's own error page would not try again.
 * @param {Note} next
 */
export async function reload(next) {
  while (!(await isReachable())) await new Promise((passed) => setTimeout(passed, RETRY_MS));
  history.replaceState({ ...history.state, note: next }, "");
  if (next.handover) history.scrollRestoration = "manual";
  location.reload();
}

let upgrading = false;

/** @returns {boolean} Whether a reload is under way, which is not so if the last one was only just now. */
export function reloadForUpgrade() {
  if (upgrading || Date.now() - (note.outdated ?? 0) < UPGRADE_GAP_MS) return upgrading;
  reload({ toast: "The server was upgraded, so this page was loaded anew.", outdated: Date.now() });
  return (upgrading = true);
}
