// The socket that brings frames, and brings itself back after a drop, a restart or a phone's sleep.

import { one } from "./dom.js";
import { say } from "./voice.js";

const REFUSED = 4000;
const UNAVAILABLE = 503;
const FIRST_WAIT_MS = 300;
const LONGEST_WAIT_MS = 3000;
/** On a network that has just changed, an attempt can hang for minutes. */
const FIRST_FRAME_MS = 20_000;
const PULSE_MS = 5000;
/** A page that shows and has missed its pulse for so long has slept. */
const SLEEP_MS = 30_000;

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #greeting = {};
  #retry = 0;
  #ended = false;
  #wait = FIRST_WAIT_MS;

  /**
   * @param {string} table
   * @param {(frame: import("./scene.js").Frame, fresh: boolean) => void} onFrame
   * @param {(status: number, reason: string) => void} onRefusal
   */
  constructor(table, onFrame, onRefusal) {
    this.url = new URL(`ui/tables/${table}/frames`, document.baseURI).href.replace(/^http/, "ws");
    this.onFrame = onFrame;
    this.onRefusal = onRefusal;
    // A socket that slept can look open long after it has died, so start a new one.
    document.addEventListener("visibilitychange", () => document.hidden || this.reopen());
    addEventListener("online", () => this.reopen());
    addEventListener("offline", () => showOffline(!this.#ended));
    // A laptop whose lid was shut sends no event at all.
    let pulse = Date.now();
    document.addEventListener("visibilitychange", () => (pulse = Date.now()));
    setInterval(() => {
      if (!document.hidden && Date.now() - pulse > SLEEP_MS) this.reopen();
      pulse = Date.now();
    }, PULSE_MS);
  }

  /**
   * @param {string | null} token A seat's, or null to watch.
   * @param {boolean} blind Keep the seat's controls, but show none of its secrets.
   */
  open(token, blind) {
    this.#greeting = { token, blind };
    this.reopen();
  }

  /** For good. */
  end() {
    this.#ended = true;
    clearTimeout(this.#retry);
    this.#socket?.close();
    this.#socket = null;
    one("#offline", HTMLElement).hidden = true;
  }

  reopen() {
    if (this.#ended) return;
    clearTimeout(this.#retry);
    this.#socket?.close();
    const socket = (this.#socket = new WebSocket(this.url));
    let fresh = true;
    this.#retry = setTimeout(() => {
      showOffline(true);
      this.reopen();
    }, FIRST_FRAME_MS);
    socket.onopen = () => socket.send(JSON.stringify(this.#greeting));
    socket.onmessage = (message) => {
      if (socket !== this.#socket) return;
      clearTimeout(this.#retry);
      this.#wait = FIRST_WAIT_MS;
      showOffline(false);
      const first = fresh;
      fresh = false;
      this.onFrame(JSON.parse(message.data), first);
    };
    socket.onclose = ({ code, reason }) => {
      if (socket !== this.#socket) return;
      showOffline(true);
      clearTimeout(this.#retry);
      this.#retry = setTimeout(() => this.reopen(), this.#wait);
      this.#wait = Math.min(2 * this.#wait, LONGEST_WAIT_MS);
      if (code > REFUSED && code !== REFUSED + UNAVAILABLE) this.onRefusal(code - REFUSED, reason);
    };
  }
}

/** @param {boolean} offline */
function showOffline(offline) {
  const badge = one("#offline", HTMLElement);
  if (badge.hidden === offline) say(offline ? "Offline. Reconnecting." : "Connected again.");
  badge.hidden = !offline;
}
