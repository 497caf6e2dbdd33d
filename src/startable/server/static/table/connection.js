// The WebSocket that receives frames. It reconnects after a drop, a stall, a restart or a phone's sleep.

import { TAB_KEY } from "../shared/api.js";
import { parseForDevice } from "../shared/device-words.js";
import { one } from "../shared/dom.js";
import { isReachable, VERSION } from "../shared/reload.js";
import { read } from "../shared/storage.js";
import { say } from "./screen-reader.js";

const REFUSED = 4000;
const UNAVAILABLE = 503;
const FIRST_WAIT_MS = 300;
const MAX_WAIT_MS = 3000;
/** On a network that has just changed, an attempt can hang for minutes. */
const FIRST_FRAME_MS = 20_000;
/** A socket that has been quiet for so long is pinged, and has as long again to answer. */
const QUIET_MS = 4000;
const [PING, PONG] = ["ping", "pong"];

const badge = one("#offline", HTMLElement);

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {{seat: number | null, blind: boolean} | null} Null until the page knows its seats. */
  #wanted = null;
  /** The next ping, timeout or retry. A message cancels it. */
  #timer = 0;
  /** Counts the times that the socket was given up, so that a late answer about an earlier one does nothing. */
  #attempt = 0;
  #ended = false;
  #wait = FIRST_WAIT_MS;

  /**
   * @param {string} table
   * @param {(frame: import("./scene.js").Frame, fresh: boolean) => void} onFrame
   * @param {(status: number, reason: string) => void} onRefusal
   */
  constructor(table, onFrame, onRefusal) {
    const versions = new URLSearchParams({ version: VERSION, style: one("#scene-style", HTMLElement).dataset.version ?? "" });
    this.url = new URL(`ui/tables/${table}/frames?${versions}`, document.baseURI).href.replace(/^http/, "ws");
    this.onFrame = onFrame;
    this.onRefusal = onRefusal;
    // A socket that slept can look open long after it has died, so start a new one.
    document.addEventListener("visibilitychange", () => document.hidden || this.reopen());
    addEventListener("online", () => this.reopen());
    addEventListener("offline", () => showOffline(!this.#ended));
  }

  /**
   * @param {number | null} seat One of the player's, or null to watch.
   * @param {boolean} blind Keep the seat's controls, but show none of its secrets.
   */
  open(seat, blind) {
    this.#wanted = { seat, blind };
    if (badge.hidden) this.#connect();
    else this.reopen();
  }

  /** @param {string} message It is lost if the socket is not open. */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(message);
  }

  /** Closes the socket, and never reconnects. */
  end() {
    this.#ended = true;
    this.#drop();
    badge.hidden = true;
  }

  /** Reconnects. It checks the server over HTTP first, because Firefox delays a socket by up to a minute after a few have failed. */
  async reopen() {
    if (this.#ended || !this.#wanted) return;
    const attempt = this.#drop();
    this.#timer = setTimeout(showOffline, QUIET_MS, true);
    const reachable = await isReachable();
    if (attempt !== this.#attempt) return;
    if (reachable) this.#connect();
    else this.#retry();
  }

  #drop() {
    clearTimeout(this.#timer);
    this.#socket?.close();
    this.#socket = null;
    return ++this.#attempt;
  }

  #retry() {
    this.#drop();
    showOffline(true);
    this.#timer = setTimeout(() => this.reopen(), this.#wait);
    this.#wait = Math.min(2 * this.#wait, MAX_WAIT_MS);
  }

  #connect() {
    if (this.#ended || !this.#wanted) return;
    this.#drop();
    const { seat, blind } = this.#wanted;
    const socket = (this.#socket = new WebSocket(seat === null ? this.url : `${this.url}&seat=${seat}`));
    let fresh = true;
    this.#timer = setTimeout(() => this.#retry(), FIRST_FRAME_MS);
    socket.onopen = () => socket.send(JSON.stringify({ token: seat === null ? null : read(TAB_KEY), blind }));
    socket.onmessage = ({ data }) => {
      if (socket !== this.#socket) return;
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#ping(), QUIET_MS);
      this.#wait = FIRST_WAIT_MS;
      showOffline(false);
      if (data === PONG) return;
      const first = fresh;
      fresh = false;
      this.onFrame(parseForDevice(data), first);
    };
    socket.onclose = ({ code, reason }) => {
      if (socket !== this.#socket) return;
      this.#retry();
      if (code > REFUSED && code !== REFUSED + UNAVAILABLE) this.onRefusal(code - REFUSED, reason);
    };
  }

  #ping() {
    this.send(PING);
    this.#timer = setTimeout(() => this.#retry(), QUIET_MS);
  }
}

/** @param {boolean} offline */
function showOffline(offline) {
  if (badge.hidden === offline) say(offline ? "Offline. Reconnecting." : "Connected again.");
  badge.hidden = !offline;
}
