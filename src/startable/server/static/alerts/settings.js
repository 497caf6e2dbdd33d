// The alerts section of the account page: the list of channels, and the form that adds a webhook.

import { create, one, toast, whileBusy } from "../shared/dom.js";
import { channels, onChannels, removeChannel, updateChannels } from "./channels.js";
import { loadChannels } from "./switch.js";

/** @typedef {import("./channels.js").Channel} Channel */

const list = one("#channels", HTMLElement);
const form = one("#add-webhook", HTMLFormElement);
const address = one("#webhook", HTMLInputElement);
const problem = one("#webhook-problem", HTMLElement);

/**
 * @param {string} label
 * @param {Channel} channel
 * @param {(channel: Channel) => Promise<void>} work
 */
function button(label, channel, work) {
  const made = create("button", { type: "button", id: `${label}-${channel.id}`, ariaLabel: `${label}: ${channel.name}, ${channel.detail}` }, label);
  made.addEventListener("click", () => whileBusy(made, () => work(channel).catch(toast)));
  return made;
}

/** @param {Channel} channel */
async function test(channel) {
  await updateChannels(`/channels/${channel.id}/test`, {});
  toast(channels.find(({ id }) => id === channel.id)?.problem ?? "A test alert is on its way.");
}

/** @param {Channel} channel */
function item(channel) {
  const name = create("span", {}, create("b", {}, channel.name), " ", create("small", {}, channel.detail));
  const row = create("li", {}, name, button("Test", channel, test));
  if (channel.is_webhook) row.append(button("Remove", channel, removeChannel));
  if (channel.problem) {
    const remedy = channel.is_webhook ? "A test that gets through switches it on again." : "Switch alerts on again on that device.";
    const text = channel.is_on ? `The last try failed. ${channel.problem}` : `Switched off. ${channel.problem}\n${remedy}`;
    row.append(create("p", { className: "problem lines" }, text));
  }
  return row;
}

function draw() {
  const focused = list.contains(document.activeElement) ? document.activeElement?.id : null;
  list.replaceChildren(...channels.map(item));
  if (focused) (document.getElementById(focused) ?? address).focus();
}

async function addWebhook() {
  problem.textContent = "";
  await updateChannels("/webhooks", { url: address.value });
  form.reset();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  whileBusy(one("button", HTMLElement, form), () => addWebhook().catch((error) => (problem.textContent = error.message)));
});
onChannels(draw);

export const refresh = () => loadChannels().catch(toast);

refresh();
