// The mouse, and fingers.

/** @import { Place } from "./protocol.js" */
import { sendInput } from "./bridge.js";
import { canvas } from "./elements.js";

/** How much of a wheel's pixels, lines or pages makes one notch. */
const NOTCH = [100, 3, 0.2];

const KINDS = /** @type {const} */ ([
  ["pointerdown", "mouseDown", "fingerDown"],
  ["pointermove", "mouseMoved", "fingerMoved"],
  ["pointerup", "mouseUp", "fingerUp"],
  ["pointercancel", "mouseUp", "fingerCancelled"],
]);

/** @returns {void} */
export function connectPointers() {
  canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
  for (const [name, forMouse, forFinger] of KINDS) {
    canvas.addEventListener(name, (event) => {
      const place = placeOf(event);
      if (event.pointerType === "touch") sendInput({ kind: forFinger, id: event.pointerId >>> 0, place });
      else if (event.button <= 0) sendInput({ kind: forMouse, place });
    });
  }
  canvas.addEventListener("wheel", scroll, { passive: true });
  // Otherwise a tap goes on to be a click, which moves the focus, and a held key opens a menu.
  canvas.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}

/**
 * @param {PointerEvent} event
 * @returns {Place}
 */
function placeOf({ clientX, clientY }) {
  const { left, top } = canvas.getBoundingClientRect();
  return [(clientX - left) * devicePixelRatio, (clientY - top) * devicePixelRatio];
}

/**
 * @param {WheelEvent} event
 * @returns {void}
 */
function scroll({ ctrlKey, deltaY, deltaMode }) {
  if (!ctrlKey) sendInput({ kind: "scroll", notches: deltaY / NOTCH[deltaMode] });
}
