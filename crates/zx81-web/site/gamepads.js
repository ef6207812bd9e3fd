// Any gamepad is the joystick.

import { sendInput } from "./bridge.js";

const DEAD_ZONE = 0.5;
/** In the standard mapping. */
const BUTTONS = { fire: [0, 1, 2, 3], up: 12, down: 13, left: 14, right: 15 };

let hasGamepad = false;
let lastSent = "";
addEventListener("gamepadconnected", () => (hasGamepad = true));

/** @returns {void} */
export function pollGamepads() {
  if (!hasGamepad) return;
  const pads = navigator.getGamepads().filter((pad) => pad !== null);
  /** @type {(button: number) => boolean} */
  const isDown = (button) => pads.some((pad) => pad.buttons[button]?.pressed);
  /** @type {(axis: number, sign: number) => boolean} */
  const leans = (axis, sign) => pads.some((pad) => pad.axes[axis] * sign > DEAD_ZONE);
  const ways = [
    isDown(BUTTONS.left) || leans(0, -1),
    isDown(BUTTONS.down) || leans(1, 1),
    isDown(BUTTONS.up) || leans(1, -1),
    isDown(BUTTONS.right) || leans(0, 1),
    BUTTONS.fire.some(isDown),
  ];
  if (String(ways) !== lastSent) sendInput({ kind: "stick", ways });
  lastSent = String(ways);
}
