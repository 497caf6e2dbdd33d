// The box that switches alerts on for this device.

import { one, whileBusy } from "../shared/dom.js";
import { prefers, savePreference } from "../shared/player-data.js";
import { onChannels, removeChannel, thisDevice, updateChannels } from "./channels.js";
import { askPermission, isInStep, obstacle, subscribe, unsubscribe } from "./push.js";

const box = one("#push", HTMLInputElement);
const why = one("#push-obstacle", HTMLElement);

function tick() {
  box.checked = Boolean(thisDevice()?.is_on) && !obstacle() && Notification.permission === "granted";
}

/** @param {() => Promise<void>} work */
async function attempt(work) {
  why.textContent = "";
  await whileBusy(box, () => work().catch((error) => (why.textContent = error.message)).finally(tick));
}

async function switchOn() {
  await askPermission();
  await subscribe();
}

async function switchOff() {
  const channel = thisDevice();
  if (channel) await removeChannel(channel);
  await unsubscribe();
}

async function stayOn() {
  if (obstacle()) throw new Error(obstacle());
  if (Notification.permission !== "granted") throw new Error("This browser no longer allows alerts. Switch them on again.");
  if (!(await isInStep())) await subscribe();
}

/**
 * Reads the channels, and subscribes again if this device had alerts but has lost them: the browser may replace its
 * subscription, and renewing the key deletes it. The first release kept the wish for notifications in the browser.
 */
export async function loadChannels() {
  const had = thisDevice();
  await updateChannels();
  if (had || thisDevice() || prefers("notify")) await attempt(stayOn);
  if (prefers("notify")) savePreference("notify", false);
}

onChannels(tick);
box.addEventListener("change", () => attempt(box.checked ? switchOn : switchOff));
