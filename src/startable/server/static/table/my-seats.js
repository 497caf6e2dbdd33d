// The seats that this browser's player holds at the table, and the offer to keep them safe.

import { isRefusal, STATUS, TAB_KEY } from "../shared/api.js";
import { one, toast } from "../shared/dom.js";
import { whoAmI } from "../shared/player.js";
import { note } from "../shared/reload.js";
import { isUnstored } from "../shared/storage.js";

const RETRY_MS = 1000;

const offer = one("#save-seat", HTMLElement);
const accountLink = one("#account-link", HTMLElement);

/** @type {import("../shared/player.js").Me | null} */
let me = null;
let withOthers = false;

export const mySeats = () => me?.seats ?? [];
export const myName = () => me?.name ?? "";

/** Asks the server, until it answers. */
export async function refreshSeats() {
  for (;;) {
    try {
      me = await whoAmI();
      break;
    } catch (error) {
      if (isRefusal(error, STATUS.notFound) || isRefusal(error, STATUS.unauthorized)) {
        me = null;
        break;
      }
      await new Promise((passed) => setTimeout(passed, RETRY_MS));
    }
  }
  accountLink.textContent = mySeats().length ? "Your player: more devices, recovery code" : "Played here before? Sign in";
  showOffer();
}

export function warnIfNoCookie() {
  if (!isUnstored(TAB_KEY) || !mySeats().length || note.handover) return;
  toast("This browser blocks cookies, so your seat lasts only as long as this tab. Keep it open.");
}

/** @param {import("./scene.js").Frame} frame A recovery code matters once others depend on a seat. */
export function offerRecoveryCode(frame) {
  withOthers = !frame.over && frame.names.some((_, seat) => !mySeats().includes(seat) && !frame.bots.includes(seat));
  showOffer();
}

function showOffer() {
  offer.hidden = !withOthers || !mySeats().length || Boolean(me?.has_recovery_code) || isUnstored(TAB_KEY);
}

// The code is made in another tab.
document.addEventListener("visibilitychange", async () => {
  if (document.hidden || offer.hidden) return;
  const now = await whoAmI().catch(() => null);
  if (me && now) me.has_recovery_code = now.has_recovery_code;
  showOffer();
});
