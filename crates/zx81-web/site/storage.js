// The user's files, in localStorage: it is written at once, even as the page closes, and tells other tabs.

/** @import { Bytes } from "./protocol.js" */
import { on, send, warn } from "./bridge.js";

/** Other sites may share this host's storage. An item is the time of writing, a colon, and a character for each byte. */
const PREFIX = "zx81:";
/** A browser allows some 5 MB in all, which one recording of a cassette must not fill. */
const LARGEST_FILE = 1 << 20;
const ADVICE = "It lasts until this page is closed, and File > Your files can download it";

/**
 * The files that the user has been told are not being kept.
 * @type {Set<string>}
 */
const refused = new Set();

/**
 * Gives the module the files, and then has it started.
 * @param {() => void} start
 * @returns {void}
 */
export function connectStorage(start) {
  on("store", ({ path }, bytes) => store(path, bytes));
  on("remove", ({ path }) => storage()?.removeItem(PREFIX + path));
  addEventListener("storage", ({ key, newValue }) => key && restore(key, newValue));
  const items = Object.entries(storage() ?? {}).sort(([, one], [, other]) => parseInt(one) - parseInt(other));
  for (const [key, item] of items) restore(key, item);
  start();
  if (!storage()) {
    warn("this browser refuses to store anything for the page, so your files last only until it is closed. File > Your files can download them");
  }
}

/** @returns {Storage | undefined} */
function storage() {
  try {
    return localStorage ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {string | null} item
 * @returns {void}
 */
function restore(key, item) {
  if (!key.startsWith(PREFIX)) return;
  const path = key.slice(PREFIX.length);
  if (item === null) return send({ kind: "removed", path });
  const content = item.slice(item.indexOf(":") + 1);
  send({ kind: "stored", path }, Uint8Array.from(content, (character) => character.charCodeAt(0)));
}

/**
 * @param {string} path
 * @param {Bytes} bytes
 * @returns {void}
 */
function store(path, bytes) {
  if (bytes.length > LARGEST_FILE) {
    storage()?.removeItem(PREFIX + path);
    return refuse(path, "it is too large for the browser's storage", "");
  }
  try {
    const content = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
    storage()?.setItem(PREFIX + path, `${Date.now()}:${content}`);
    refused.delete(path);
  } catch {
    refuse(path, "the browser's storage is full", ", or delete others to make room");
  }
}

/**
 * @param {string} path
 * @param {string} reason
 * @param {string} moreAdvice
 * @returns {void}
 */
function refuse(path, reason, moreAdvice) {
  if (!refused.has(path)) warn(`${path} is not kept, because ${reason}. ${ADVICE}${moreAdvice}`);
  refused.add(path);
}
