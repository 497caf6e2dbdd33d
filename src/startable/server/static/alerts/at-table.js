// Alerts on a table's page: the switch in its settings, and word of a channel that has been switched off.

import { one, toast } from "../shared/dom.js";
import { channels } from "./channels.js";
import { noteSituation } from "./presence.js";
import { loadChannels } from "./switch.js";

const controls = one("#table-alerts", HTMLElement);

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
}
