// The server's password for new and open tables and uploads: asked for when the server wants it, and exchanged for a pass.
// Only the pass is stored, because people use a password elsewhere too.

import { isRefusal, post, requestUnasked, STATUS } from "./api.js";
import { askYesOrNo, one } from "./dom.js";
import { read, remove, write } from "./storage.js";

const PASS = "startable.pass";
/** Where the first release stored the password itself. */
const OLD_PASSWORD = "startable.password";

const migrated = replaceOldPassword();

/**
 * @param {string} path
 * @param {object} body
 */
export async function postWithPassword(path, body) {
  await migrated;
  let password = null;
  for (;;) {
    try {
      const reply = await post(path, { ...body, password: password ?? read(PASS) });
      if (password) await storePass(password);
      return reply;
    } catch (error) {
      if (!isRefusal(error, STATUS.unauthorized)) throw error;
      remove(PASS);
      password = await ask(password ? error.message : "");
      if (password === null) throw new Error("That needs this server's password. Whoever runs it can tell you.");
    }
  }
}

/**
 * Asks nobody for the password: without a good pass it gives null.
 * @param {string} path
 * @param {object} body
 */
export async function postIfAdmitted(path, body) {
  await migrated;
  const password = read(PASS);
  if (!password && document.getElementById("password")) return null;
  try {
    return await (await requestUnasked(path, { ...body, password })).json();
  } catch (error) {
    if (!isRefusal(error, STATUS.unauthorized)) throw error;
    remove(PASS);
    return null;
  }
}

/**
 * If this fails, the password is just asked for again.
 * @param {string} password
 */
async function storePass(password) {
  const reply = await post("ui/pass", { password }).catch(() => null);
  if (reply?.pass) write(PASS, reply.pass);
}

async function replaceOldPassword() {
  const password = read(OLD_PASSWORD);
  remove(OLD_PASSWORD);
  if (password) await storePass(password);
}

/** @param {string} problem */
async function ask(problem) {
  const dialog = one("#password", HTMLDialogElement);
  const field = one("input", HTMLInputElement, dialog);
  one(".problem", HTMLElement, dialog).textContent = problem;
  field.value = "";
  return (await askYesOrNo(dialog)) ? field.value : null;
}
