// Keeps text in localStorage. What a blocked or full one will not take is kept in the tab's history instead.

/** @type {Record<string, string>} What localStorage did not take. It goes along to each of our pages in this tab. */
const unstored = { ...history.state?.unstored };

/**
 * Runs a use of storage, or returns null if it throws. Where a browser blocks storage, even naming it throws.
 * @template T
 * @param {() => T} use
 */
export function unlessBlocked(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

function keepInHistory() {
  history.replaceState({ ...history.state, unstored }, "");
}

/** @param {string} key */
export function read(key) {
  return unstored[key] ?? unlessBlocked(() => localStorage.getItem(key));
}

/**
 * @param {string} key
 * @returns {any} Null if there is nothing, or it is damaged.
 */
export function readJson(key) {
  try {
    return JSON.parse(read(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function write(key, value) {
  const refused = unlessBlocked(() => localStorage.setItem(key, value)) === null;
  if (refused) keepInTab(key, value);
  else forgetUnstored(key);
}

/**
 * @param {string} key
 * @param {string} value
 */
export function keepInTab(key, value) {
  unstored[key] = value;
  keepInHistory();
}

/** @param {string} key */
export function remove(key) {
  unlessBlocked(() => localStorage.removeItem(key));
  forgetUnstored(key);
}

/** @param {string} key */
function forgetUnstored(key) {
  if (!isUnstored(key)) return;
  delete unstored[key];
  keepInHistory();
}

/** @param {string} key Whether its value will be gone when this tab closes. */
export function isUnstored(key) {
  return key in unstored;
}

/** @param {string} prefix */
export function keysWith(prefix) {
  const keys = new Set([...(unlessBlocked(() => Object.keys(localStorage)) ?? []), ...Object.keys(unstored)]);
  return [...keys].filter((key) => key.startsWith(prefix));
}

/**
 * Goes to one of our pages. What is unstored travels in the history's state, because an address is shown and synced.
 * @param {string} path
 */
export function navigate(path) {
  const url = new URL(path, document.baseURI);
  if (!Object.keys(unstored).length) return location.assign(url);
  history.pushState({ unstored }, "", url);
  location.reload();
}

const page = location.pathname + location.search;

// To the browser, two pages that `navigate` joined are one, so Back and Forward between them load nothing.
addEventListener("popstate", () => {
  if (Object.keys(unstored).length) keepInHistory();
  if (location.pathname + location.search !== page) location.reload();
});
addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a[href]:not([target], [download])") : null;
  if (!(link instanceof HTMLAnchorElement) || !Object.keys(unstored).length) return;
  const elsewhere = link.origin === location.origin && link.pathname + link.search !== page;
  if (!elsewhere || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  navigate(link.href);
});
