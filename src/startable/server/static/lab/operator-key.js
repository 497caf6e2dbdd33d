// The field for the operator's key. The key is exchanged for a pass to the lab, and only that is kept, by this tab.
// Where a browser blocks storage, each page asks for the key.

import { isRefusal, post, STATUS } from "../shared/api.js";
import { one } from "../shared/dom.js";
import { unlessBlocked } from "../shared/storage.js";

const PASS = "startable.lab-pass";
/** Where the first release stored the key itself. */
const OLD_KEY = "startable.key";

export const keyField = one("#key", HTMLInputElement);
keyField.value = unlessBlocked(() => sessionStorage.getItem(PASS)) ?? "";
unlessBlocked(() => sessionStorage.removeItem(OLD_KEY));

/**
 * @template T
 * @param {(pass: string) => Promise<T>} ask
 */
export async function asOperator(ask) {
  // A header can hold only ASCII, and what is pasted from a terminal may bring a space or a full stop along.
  const keyOrPass = keyField.value.replace(/[^\w-]/g, "");
  try {
    const { pass } = await post("ui/lab/pass", {}, keyOrPass);
    unlessBlocked(() => sessionStorage.setItem(PASS, pass));
    return await ask(pass);
  } catch (error) {
    if (isRefusal(error, STATUS.unauthorized)) {
      unlessBlocked(() => sessionStorage.removeItem(PASS));
      keyField.value = "";
    }
    throw error;
  }
}
