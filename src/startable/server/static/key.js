// The field for the operator's key. The key is remembered while the tab is open, and travels only in a header.

import { Refusal } from "./api.js";
import { one } from "./dom.js";

const KEY = "startable.key";
const UNAUTHORIZED = 401;

export const keyField = one("#key", HTMLInputElement);
keyField.value = sessionStorage.getItem(KEY) ?? "";

/**
 * @template T
 * @param {(key: string) => Promise<T>} ask
 */
export async function asOperator(ask) {
  // A header can hold only ASCII, and what is pasted from a terminal may bring a space or a full stop along.
  const key = keyField.value.replace(/[^\w]/g, "");
  try {
    const answer = await ask(key);
    sessionStorage.setItem(KEY, key);
    return answer;
  } catch (error) {
    if (error instanceof Refusal && error.status === UNAUTHORIZED) {
      sessionStorage.removeItem(KEY);
      keyField.value = "";
    }
    throw error;
  }
}
