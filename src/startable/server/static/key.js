// The field for the operator's key. The key is exchanged for a pass to the lab, and only that is kept, by this tab.

import { post, Refusal } from "./api.js";
import { one } from "./dom.js";

const PASS = "startable.lab-pass";
/** Where the first release stored the key itself. */
const OLD_KEY = "startable.key";
const UNAUTHORIZED = 401;

/**
 * Where a browser blocks storage, each page asks for the key.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function inTab(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

export const keyField = one("#key", HTMLInputElement);
keyField.value = inTab((storage) => storage.getItem(PASS)) ?? "";
inTab((storage) => storage.removeItem(OLD_KEY));

/**
 * @template T
 * @param {(pass: string) => Promise<T>} ask
 */
export async function asOperator(ask) {
  // A header can hold only ASCII, and what is pasted from a terminal may bring a space or a full stop along.
  const keyOrPass = keyField.value.replace(/[^\w-]/g, "");
  try {
    const { pass } = await post("ui/lab/pass", {}, keyOrPass);
    inTab((storage) => storage.setItem(PASS, pass));
    return await ask(pass);
  } catch (error) {
    if (error instanceof Refusal && error.status === UNAUTHORIZED) {
      inTab((storage) => storage.removeItem(PASS));
      keyField.value = "";
    }
    throw error;
  }
}
