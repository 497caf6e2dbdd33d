// The home page's list of open tables, which a server's password guards.

import { one, toast, whileBusy } from "../shared/dom.js";
import { postIfAdmitted, postWithPassword } from "../shared/password.js";
import { redraw } from "./redraw.js";

const ROUTE = "ui/open-tables";

const list = one("#open-tables-list", HTMLElement);
const locked = one("#open-tables-locked", HTMLElement);
const link = one("#to-open-tables", HTMLElement);
const unlock = one("button", HTMLElement, locked);

/** @param {{html: string, others: number} | null} found Null without the password. */
function show(found) {
  locked.hidden = found !== null;
  redraw(list, found?.html ?? "");
  link.hidden = !found?.others;
  link.textContent = `${found?.others} open ${found?.others === 1 ? "table" : "tables"}`;
}

export async function showOpenTables() {
  show(await postIfAdmitted(ROUTE, {}));
}

unlock.addEventListener("click", () => whileBusy(unlock, async () => show(await postWithPassword(ROUTE, {}))).catch(toast));
