// The player's channels for alerts, as the server last gave them.

import { request } from "../shared/api.js";

/**
 * @typedef {object} Channel
 * @property {string} id
 * @property {string} name
 * @property {string} detail
 * @property {boolean} is_webhook
 * @property {boolean} is_on
 * @property {string | null} problem
 * @property {string | null} endpoint_hash Only this device's has one.
 */

/** @type {Channel[]} */
export let channels = [];
/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export function onChannels(listener) {
  listeners.push(listener);
}

/**
 * Makes one of the requests that the server answers with the channels.
 * @param {string} [path] After ui/alerts.
 * @param {object} [body]
 * @param {string} [method]
 */
export async function updateChannels(path = "", body, method) {
  channels = (await (await request(`ui/alerts${path}`, body, undefined, method)).json()).channels;
  for (const listener of listeners) listener();
}

/** @param {Channel} channel */
export function removeChannel(channel) {
  return updateChannels(`/channels/${channel.id}`, undefined, "DELETE");
}

export function thisDevice() {
  return channels.find((channel) => channel.endpoint_hash !== null);
}
