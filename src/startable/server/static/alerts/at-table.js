// Alerts on a table's page: the switch in its settings, the offer of it at a slow table, and word of a channel that has been switched off.

import { one, toast } from "../shared/dom.js";
import { prefers, savePreference } from "../shared/player-data.js";
import { channels, onChannels } from "./channels.js";
import { noteSituation } from "./presence.js";
import { loadChannels } from "./switch.js";

const controls = one("#table-alerts", HTMLElement);
const offer = document.querySelector("#offer-alerts");

let hasChannels = true; // until the server has said
let isPlaying = false;

/** A browser is asked once, since it may be unable to show alerts. */
function showOffer() {
  offer?.toggleAttribute("hidden", hasChannels || !isPlaying || prefers("alerts-offered"));
}

function showSwitch() {
  savePreference("alerts-offered", true);
  showOffer();
  one("#settings", HTMLDialogElement).showModal();
  one("#push", HTMLElement).focus();
  controls.scrollIntoView({ block: "center" });
}

async function start() {
  await loadChannels();
  const off = channels.find((channel) => !channel.is_on && (channel.is_webhook || channel.endpoint_hash));
  if (off) toast(`Alerts to ${off.is_webhook ? off.name : "this device"} have been switched off. ${off.problem}`);
}

/**
 * Call this after each frame.
 * @param {Parameters<typeof noteSituation>[0]} situation
 */
export function followForAlerts(situation) {
  noteSituation(situation);
  if (situation.seated && controls.hidden) start().catch(() => {}); // the page says by itself when it is offline
  controls.hidden = !situation.seated;
  if (isPlaying === (situation.seated && !situation.over)) return;
  isPlaying = !isPlaying;
  showOffer();
}

offer?.addEventListener("click", showSwitch);
onChannels(() => {
  hasChannels = channels.some((channel) => channel.is_on);
  showOffer();
});
