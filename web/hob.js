// The line to Hob: requests, their replies, and the bus's events.
import { _, say } from "./words.js";

const SIGNED_OUT = 4401;
const MAX_RETRY_MS = 3000;

/** The core's error codes, and "lost" for a request whose line broke. */
const CODES = ["failed", "invalid", "not_found", "unavailable", "refused", "timed_out", "stopped"];

export class HobError extends Error {
  /**
   * @param {string} message
   * @param {string} code
   */
  constructor(message, code) {
    super(message);
    this.code = code;
  }
}

const events = new EventTarget();
/** @type {Map<number, {resolve: (result: any) => void, reject: (error: Error) => void}>} */
const pending = new Map();
/** @type {WebSocket | undefined} */
let line;
let lastId = 0;
/** That of the newest sign-in address. */
let code = "";
let isSignedOut = true;

/**
 * Follows one of the bus's events, or "hello", "lost", "ready", "state" or "language".
 * @param {string} kind
 * @param {(data: any) => void} listener
 * @param {AbortSignal} [signal] Ends it.
 */
export function on(kind, listener, signal) {
  events.addEventListener(kind, (event) => listener(/** @type {CustomEvent} */ (event).detail), {
    signal,
  });
}

/**
 * @param {string} kind
 * @param {any} [data]
 */
export function emit(kind, data) {
  events.dispatchEvent(new CustomEvent(kind, { detail: data }));
}

function lost() {
  return new HobError(say(_("Hob is not answering. Is it still running?")), "lost");
}

/**
 * Fails with a HobError.
 * @param {string} op
 * @param {Record<string, any>} [args]
 * @param {AbortSignal} [signal] Cancels the work.
 * @returns {Promise<any>}
 */
export function request(op, args = {}, signal) {
  const id = ++lastId;
  const socket = line;

  if (!socket) return Promise.reject(lost());
  // The core would drop a frame with half a surrogate pair or a NUL, and never reply.
  socket.send(
    JSON.stringify({ id, op, args }, (_key, value) =>
      typeof value === "string" ? value.replace(/[\p{Surrogate}\0]/gu, "\ufffd") : value,
    ),
  );
  signal?.addEventListener("abort", () => pending.has(id) && socket.send(`{"cancel":${id}}`));
  return new Promise((resolve, reject) => pending.set(id, { resolve, reject }));
}

/** @param {any} frame */
function receive(frame) {
  const waiting = pending.get(frame.id);

  pending.delete(frame.id);
  if (frame.event) emit(frame.event, frame.data);
  else if (frame.error) waiting?.reject(new HobError(frame.error, CODES[frame.code] ?? "failed"));
  else waiting?.resolve(frame.result);
}

/**
 * Stays connected until it is signed out. The session is this tab's alone, so a tab that Hob itself
 * opens is not signed in.
 * @param {string} fresh The code from a sign-in address, or "".
 */
export function signIn(fresh) {
  code = fresh;
  if (isSignedOut) connect();
  isSignedOut = false;
}

function connect(retryMs = 100) {
  const query = new URLSearchParams({ code, session: sessionStorage.getItem("session") ?? "" });
  const socket = new WebSocket(`ws://${location.host}/card/socket?${query}`);

  socket.onmessage = ({ data }) => {
    const frame = JSON.parse(data);

    if (frame.event === "hello") {
      sessionStorage.setItem("session", frame.data.session);
      line = socket;
      retryMs = 100;
    }
    receive(frame);
  };
  socket.onclose = (event) => {
    line = undefined;
    pending.forEach(({ reject }) => reject(lost()));
    pending.clear();
    isSignedOut = event.code === SIGNED_OUT && code === query.get("code");
    emit("lost", { isSignedOut });
    if (!isSignedOut) setTimeout(() => connect(Math.min(2 * retryMs, MAX_RETRY_MS)), retryMs);
  };
}

/**
 * A file's bytes, as a request carries them.
 * @param {Blob} file
 * @returns {Promise<string>}
 */
export function base64Of(file) {
  const reader = new FileReader();

  return new Promise((resolve, reject) => {
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(_("That file cannot be read. Choose it again.")()));
    reader.readAsDataURL(file);
  });
}

/** @param {string} base64 As a reply carries bytes. */
export function bytesOf(base64) {
  return Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
}
