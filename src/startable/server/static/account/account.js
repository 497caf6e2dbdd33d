// A player's own page: the name, the recovery code, devices, and being forgotten.

import { post, request } from "../shared/api.js";
import { copyLink } from "../shared/copy-link.js";
import { all, askYesOrNo, closestTarget, one, showLocalDays, toast, whileBusy } from "../shared/dom.js";
import { whoAmI } from "../shared/player.js";
import { navigate } from "../shared/storage.js";
import "./sign-in.js";

/** @typedef {import("../shared/dom.js").Control} Control */

const alerts = document.querySelector("#alerts") && import("../alerts/settings.js");

/** @param {string | undefined} warning */
async function confirmed(warning) {
  if (!warning) return true;
  one("#confirm-text", HTMLElement).textContent = warning;
  return askYesOrNo(one("#confirm", HTMLDialogElement));
}

/** @param {string} code */
function showRecoveryCode(code) {
  const shown = one("#code-shown", HTMLElement);
  const text = `Your startable recovery code:\n\n${code}\n\nEnter it at ${new URL("account", document.baseURI)}\n`;
  one("a", HTMLAnchorElement, shown).href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  one("[data-copy]", HTMLElement, shown).textContent = "Copy";
  one("#code-offer", HTMLElement).hidden = true;
  shown.hidden = false;
  for (const button of all("[data-sign-out]")) delete button.dataset.warn;
  const field = one("input", HTMLInputElement, shown);
  field.value = code;
  field.focus();
}

async function showLink() {
  const place = one("#personal-link", HTMLElement);
  place.innerHTML = await (await request("ui/me/link", {})).text();
  one("input", HTMLInputElement, place).focus();
}

/** Draws the list of devices anew, and leaves a recovery code that is showing. */
async function refreshDevices() {
  const page = new DOMParser().parseFromString(await (await request("account")).text(), "text/html");
  const devices = page.querySelector("#devices");
  if (!devices) return location.reload();
  one("#devices", HTMLElement).replaceWith(devices);
  showLocalDays();
  (await alerts)?.refresh();
}

/** @param {Control} button */
async function signOut(button) {
  await post("ui/me/sign-out", { device: button.dataset.signOut });
  await refreshDevices();
  one("#new-link", HTMLElement).focus();
  toast("That device is signed out.");
}

async function renew() {
  showRecoveryCode((await post("ui/me/renew", {})).code);
  toast("Every other device is signed out. Keep your new recovery code.");
  await refreshDevices();
}

/** @type {Record<string, (button: Control) => Promise<unknown>>} */
const BUTTONS = {
  "#new-code": async () => showRecoveryCode((await post("ui/me/recovery-code", {})).code),
  "#new-link": showLink,
  "[data-copy]": copyLink,
  "[data-sign-out]": signOut,
  "#renew": renew,
  "#forget": () => post("ui/me/forget", {}).then(() => navigate(".")),
};

document.addEventListener("click", async (event) => {
  for (const [selector, act] of Object.entries(BUTTONS)) {
    const button = closestTarget(event, selector);
    if (button && (await confirmed(button.dataset.warn))) whileBusy(button, () => act(button)).catch(toast);
  }
});
document.querySelector("#rename")?.addEventListener("submit", (event) => {
  event.preventDefault();
  post("ui/me", { name: one("#rename input", HTMLInputElement).value }).then(() => toast("Your name is saved."), toast);
});
// Back must not show the next person a code or a link.
addEventListener("pagehide", () => document.querySelector("main")?.replaceChildren());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

showLocalDays();
whoAmI().then((me) => me?.takenOver && !document.querySelector("#question[open], #devices") && location.reload(), toast);
