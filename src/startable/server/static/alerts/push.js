// This browser's push subscription, and why it may be unable to have one.

import { post } from "../shared/api.js";
import { thisDevice, updateChannels } from "./channels.js";

const SUBSCRIBE_MS = 20_000;
const INSTEAD = "Discord, Slack and ntfy work all the same.";

/** Why no alert can be shown here, or "". */
export function obstacle() {
  if (!isSecureContext) return `Browsers show alerts only from an https:// address, or on the server's own computer. ${INSTEAD}`;
  // Only Apple's browsers have `standalone`, and on a phone or tablet they push only to an installed app.
  if ("standalone" in navigator && !navigator.standalone && navigator.maxTouchPoints > 0) {
    return "An iPhone or iPad shows alerts only from an installed app. Tap Share, then Add to Home Screen, and switch this on in the app.";
  }
  if (!("serviceWorker" in navigator && "PushManager" in window && "Notification" in window)) return `This browser cannot show alerts. ${INSTEAD}`;
  if (Notification.permission === "denied") return "This browser blocks alerts from this site. Allow notifications in its settings, beside the address.";
  return "";
}

/** Call it straight from a click, or some browsers will not ask. */
export async function askPermission() {
  if (!obstacle() && (await Notification.requestPermission()) === "granted") return;
  throw new Error(obstacle() || "Alerts were not allowed. Switch this on again, and choose Allow.");
}

/** The service worker's, if there is one. */
export async function registration() {
  return navigator.serviceWorker?.getRegistration(document.baseURI).catch(() => undefined);
}

async function subscription() {
  return (await registration())?.pushManager?.getSubscription();
}

/** Whether the server has the subscription that the browser has now. Browsers may drop or replace one at any time. */
export async function isInStep() {
  const endpoint = (await subscription())?.endpoint;
  if (!endpoint) return false;
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(endpoint)));
  return thisDevice()?.endpoint_hash === [...hash].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Makes a new subscription, since an old one may have ended or be for another key, and gives it to the server. */
export async function subscribe() {
  const { key } = await post("ui/alerts/server-key", {});
  const late = new Promise((_, fail) => setTimeout(fail, SUBSCRIBE_MS));
  const made = await Promise.race([subscribeWith(key), late]).catch(() => {
    throw new Error(`This browser's push service is switched off or out of reach, as in a private window. ${INSTEAD}`);
  });
  await updateChannels("/browser", { ...made, server_key: key });
}

/** @param {string} key */
async function subscribeWith(key) {
  await navigator.serviceWorker.register("service-worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  await unsubscribe();
  return (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key })).toJSON();
}

export async function unsubscribe() {
  await (await subscription())?.unsubscribe();
}
