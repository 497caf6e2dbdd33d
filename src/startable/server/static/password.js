// The server's password for new tables and uploads: asked for when the server wants it, and then remembered.

import { post, Refusal } from "./api.js";
import { one } from "./dom.js";

const PASSWORD = "startable.password";
const UNAUTHORIZED = 401;

/**
 * @param {string} path
 * @param {object} body
 */
export async function postWithPassword(path, body) {
  let password = localStorage.getItem(PASSWORD);
  for (;;) {
    try {
      const reply = await post(path, { ...body, password });
      if (password) localStorage.setItem(PASSWORD, password);
      return reply;
    } catch (error) {
      if (!(error instanceof Refusal) || error.status !== UNAUTHORIZED) throw error;
      localStorage.removeItem(PASSWORD);
      password = await ask(password ? error.message : "");
      if (password === null) throw new Error("That needs this server's password. Whoever runs it can tell you.");
    }
  }
}

/** @param {string} problem */
async function ask(problem) {
  const dialog = one("#password", HTMLDialogElement);
  const field = one("input", HTMLInputElement, dialog);
  one(".problem", HTMLElement, dialog).textContent = problem;
  field.value = dialog.returnValue = "";
  dialog.showModal();
  await new Promise((closed) => dialog.addEventListener("close", closed, { once: true }));
  return dialog.returnValue === "yes" ? field.value : null;
}
