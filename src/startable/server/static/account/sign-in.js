// Signing this browser in, by a recovery code or by a personal link.

import { post } from "../shared/api.js";
import { ask, one, whileBusy } from "../shared/dom.js";
import { whoAmI } from "../shared/player.js";
import { navigate } from "../shared/storage.js";

const LINK_CODE = /^#(\w{4}(?:-\w{4})+)$/;

const form = one("#sign-in", HTMLFormElement);
const problem = one(".problem", HTMLElement, form);

/**
 * A link always waits for a click, so that neither its preview nor a stranger's link signs anyone in.
 * @param {string} code
 * @param {boolean} typed
 */
async function signIn(code, typed) {
  problem.textContent = "";
  await whoAmI(); // what an older version stored here counts among this browser's tables
  const preview = await post("ui/sign-in/preview", { code });
  const question = one("#question", HTMLDialogElement);
  question.innerHTML = preview.dialog;
  const answer = typed && !preview.leaves_something ? "switch" : await ask(question);
  if (!answer) return;
  await post("ui/sign-in", { code, bring: answer === "bring" });
  if (!(await whoAmI())) throw new Error("This browser blocks cookies, which signing in needs. Allow them for this site.");
  const table = new URLSearchParams(location.search).get("table");
  navigate(table ? `tables/${encodeURIComponent(table)}` : ".");
}

/** @param {Error} error */
function showProblem(error) {
  form.closest("details")?.setAttribute("open", "");
  problem.textContent = error.message;
  problem.scrollIntoView({ block: "nearest" });
}

function followLink() {
  const code = LINK_CODE.exec(location.hash)?.[1];
  if (!code) return;
  history.replaceState(history.state, "", location.pathname);
  signIn(code, false).catch(showProblem);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  whileBusy(one("button", HTMLElement, form), () => signIn(one("input", HTMLInputElement, form).value, true)).catch(showProblem);
});
addEventListener("hashchange", followLink);
followLink();
