// Says why the page cannot start. It is a plain script in old syntax, so that it runs where the modules do not.
(function () {
  /** @returns {string} */
  function obstacle() {
    if (location.protocol === "file:") {
      return "A browser will not run this page from a file. In its folder, run\npython3 -m http.server --bind 127.0.0.1\nand open the address that it prints.";
    }
    if (typeof WebAssembly !== "object") {
      return "This browser cannot run the emulator, because WebAssembly is missing or turned off. Turn it on, or use a current Firefox, Chrome, Edge or Safari.";
    }
    if (typeof structuredClone !== "function") {
      return "This browser is too old to run the emulator. Use a current Firefox, Chrome, Edge or Safari.";
    }
    return "";
  }

  var word = /** @type {HTMLElement} */ (document.getElementById("word"));
  var progress = /** @type {HTMLElement} */ (document.getElementById("progress"));
  word.textContent = obstacle();
  progress.hidden = obstacle() !== "";
})();
