// The parts of index.html.

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

export const canvas = /** @type {HTMLCanvasElement} */ (byId("canvas"));
export const chooser = /** @type {HTMLInputElement} */ (byId("chooser"));
export const progress = /** @type {HTMLProgressElement} */ (byId("progress"));
export const typing = /** @type {HTMLInputElement} */ (byId("typing"));
export const cover = byId("cover");
export const dropSign = byId("drop");
export const screenText = byId("screen");
export const statusText = byId("status");
export const word = byId("word");
