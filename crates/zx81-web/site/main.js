// Starting the page, and saying so when it cannot go on.

/** @import { Orders } from "./protocol.js" */
import { load, on, send } from "./bridge.js";
import { connectClipboard } from "./clipboard.js";
import { connectDisplay } from "./display.js";
import { cover, progress, word } from "./elements.js";
import { connectFiles } from "./files.js";
import { connectKeyboard } from "./keyboard.js";
import { connectLinks, linkOfPage } from "./links.js";
import { connectPointers } from "./pointers.js";
import { connectSound } from "./sound.js";
import { connectStorage } from "./storage.js";

/**
 * The first reason is the one that is shown.
 * @param {string} reason
 * @returns {void}
 */
function giveUp(reason) {
  word.textContent ||= reason;
  progress.hidden = true;
  cover.hidden = false;
}

/** @returns {Promise<void>} */
async function start() {
  on("crash", ({ text }) => giveUp(`The emulator has stopped. Reload the page; your files are kept.\n${text}`));
  await load((bytesSoFar) => (progress.value = bytesSoFar));
  connectStorage(() => {
    const [entropy] = crypto.getRandomValues(new Uint32Array(1));
    send({ kind: "start", link: linkOfPage(), entropy, hasTouchScreen: matchMedia("(pointer: coarse)").matches });
  });
  connectClipboard();
  connectFiles();
  connectKeyboard();
  connectLinks();
  connectPointers();
  connectSound();
  connectDisplay();
  cover.hidden = word.textContent === "";
  performance.mark("first picture");
}

/**
 * For a script that drives the page, since a canvas has no elements to find.
 * @returns {Promise<Orders["description"]>}
 */
export function describe() {
  return new Promise((resolve) => {
    on("description", resolve);
    send({ kind: "describe" });
  });
}

// check.js may already have said why this browser will not do.
if (word.textContent === "") {
  start().catch((error) => giveUp(`The emulator could not be loaded. Check the connection, and reload.\n${error}`));
}
