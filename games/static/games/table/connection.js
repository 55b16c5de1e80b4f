// The table's socket. It reconnects by itself, and keeps a move until the server has taken or refused it.
// docs/live.md describes the messages.

/** @import { Move, View } from "./types.js" */
import { keep, recall } from "./storage.js";

const ANSWER_MS = 4000;
const PING_MS = 11000; // The server pings within this.
const SILENCE_MS = 25000;
const RETRY_MS = 1000;
const LONGEST_PAUSE_MS = 2000;
const SIGNED_OUT = 4401;
const FINAL_CODES = [SIGNED_OUT, 4403, 4404];

/**
 * @typedef {object} Message
 * @property {View} [view]
 * @property {{notes?: string}} [page]
 * @property {boolean[]} [present]
 * @property {boolean} [forced_moves]
 * @property {{code: string, message: string}} [error]
 * @property {string} [ack]
 * @property {string} [refused]
 * @property {string} [retry]
 * @property {number} [ping]
 */

/**
 * @typedef {object} Listener
 * @property {(message: Message) => void} heard
 * @property {(move: Move, reason: string) => void} refused The waiting move was not made.
 * @property {() => void} changed `isUp` has changed.
 * @property {(isSignedOut: boolean, reason: string) => void} shutOut
 */

export class Connection {
  /** Whether a view has come on the present socket. */
  isUp = false;
  /** @type {WebSocket} */
  #socket;
  #watch = 0;
  #heardAt = 0;
  #lastError = "";
  #failures = 0;
  #url;
  #seat;
  #storageKey;
  #listener;

  /**
   * @param {View} view
   * @param {Listener} listener
   */
  constructor(view, listener) {
    this.#url = `${location.origin.replace("http", "ws")}/live/games/${view.id}/?page=1`;
    this.#storageKey = `move-${view.id}-${view.seat}`;
    this.#seat = view.seat;
    this.#listener = listener;
    /** The move that the server has not yet answered. It outlasts the page. @type {Move} */
    this.waiting = JSON.parse(recall(this.#storageKey));
    addEventListener("online", () => this.#open());
    addEventListener("offline", () => this.#lose());
    // A sleeping phone's socket can be dead without knowing it.
    document.addEventListener("visibilitychange", () => document.hidden || (this.isUp && Date.now() - this.#heardAt < PING_MS) || this.#open());
    this.#open();
  }

  /** @param {Move} move */
  sendMove(move) {
    this.#hold(move);
    this.#sendWaiting();
  }

  /** @param {object} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** @param {Move} move */
  #hold(move) {
    this.waiting = move;
    keep(this.#storageKey, move && JSON.stringify(move));
  }

  #sendWaiting() {
    if (!this.waiting || !this.isUp) return;
    this.send(this.waiting);
    this.#after(ANSWER_MS, () => this.#lose());
  }

  /** One timer serves, since the connection only ever waits for one thing. @type {(ms: number, action: () => void) => void} */
  #after(ms, action) {
    clearTimeout(this.#watch);
    this.#watch = setTimeout(action, ms);
  }

  #close() {
    clearTimeout(this.#watch);
    if (this.#socket) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
    const wasUp = this.isUp;
    this.isUp = false;
    if (wasUp) this.#listener.changed();
  }

  #open() {
    this.#close();
    this.#socket = new WebSocket(this.#url);
    this.#socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    this.#socket.onclose = ({ code }) => (FINAL_CODES.includes(code) ? this.#giveUp(code === SIGNED_OUT) : this.#lose());
    // A busy server is given longer each time.
    this.#after(Math.min(ANSWER_MS * (1 + this.#failures / 2), SILENCE_MS), () => this.#lose());
  }

  /** @param {boolean} isSignedOut */
  #giveUp(isSignedOut) {
    this.#close();
    this.#listener.shutOut(isSignedOut, this.#lastError);
  }

  #lose() {
    this.#close();
    // At random, so that a hall of phones does not come back in one instant.
    const pause = Math.min(250 * this.#failures++, LONGEST_PAUSE_MS) * (0.5 + Math.random() / 2);
    this.#after(pause, () => this.#open());
  }

  /** @param {Message} message */
  #hear(message) {
    // A player whose session ended during a cut comes back as a spectator. The move waits for them to sign in.
    if (message.view && message.view.seat !== this.#seat) return this.#giveUp(true);
    this.#heardAt = Date.now();
    this.#lastError = message.error?.message ?? "";
    if ("ping" in message) this.send({ pong: message.ping });
    const move = this.waiting;
    const key = move?.key;
    const isRefused = key && message.refused === key;
    if (isRefused || (key && message.ack === key)) this.#hold(null);
    const isFirstView = message.view && !this.isUp;
    if (isFirstView) [this.isUp, this.#failures] = [true, 0];

    if (isFirstView && this.waiting) this.#sendWaiting();
    else if (key && message.retry === key) this.#after(RETRY_MS, () => this.#sendWaiting());
    else if (this.isUp && !this.waiting) this.#after(SILENCE_MS, () => this.#lose());

    if (!("ping" in message)) this.#listener.heard(message);
    if (isFirstView) this.#listener.changed();
    if (isRefused) this.#listener.refused(move, message.error.message);
  }
}
