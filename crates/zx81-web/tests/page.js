import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { gzipSync } from "node:zlib";
import { ROOT, SITE } from "./rig.js";

const example = (name) => ({ listing: readFileSync(join(ROOT, "tests/data/add-ons", name), "utf8") });
const LOOPS = { listing: "10 GOTO 10" };
const ZON_TONE_HERTZ = 399.85;

/** Gives the test the page's clock: `refresh(count, rate)` lets so many refreshes go by at that rate. */
function takeOverTime() {
  let [now, waiting] = [0, undefined];
  performance.now = () => (now += 0.001);
  window.requestAnimationFrame = (callback) => (waiting = callback);
  window.refresh = (count, rate) => {
    for (let done = 0; done < count; done++) {
      now += 1000 / rate;
      waiting(now);
    }
  };
  window.hide = (hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
}

async function secondsTaken(visit, act, argument) {
  const before = await visit.seconds();
  await visit.page.evaluate(act, argument);
  return (await visit.seconds()) - before;
}

export default (site) => {
  it("is under 3 MB compressed", () => {
    const sizes = readdirSync(SITE).map((name) => gzipSync(readFileSync(join(SITE, name))).length);
    assert(sizes.reduce((sum, size) => sum + size) < 3e6, `${sizes}`);
  });

  it("keeps true speed at any refresh rate, and waits while hidden", () => {
    const prepare = (context) => context.addInitScript(takeOverTime);
    return site.visit({ link: LOOPS, prepare }, async (visit) => {
      await visit.describe();
      await visit.page.evaluate(() => refresh(200, 60));
      for (const rate of [30, 60, 144]) {
        const seconds = await secondsTaken(visit, (rate) => refresh(5 * rate, rate), rate);
        assert(Math.abs(seconds - 5) < 0.03, `${seconds} at ${rate} Hz`);
      }
      const hidden = await secondsTaken(visit, () => [hide(true), refresh(600, 60), hide(false), refresh(1, 60)]);
      assert(hidden < 0.03, `${hidden}`);
    });
  });

  it("makes a link that carries the listing", () =>
    site.visit({ link: { program: "none" } }, async (visit) => {
      await visit.drop("a.bas", Buffer.from('10 PRINT "<B>£";1+1'));
      await visit.waitForScreen(/^<B>£2/);
      await visit.press("File", "Copy a link to this program");
      await visit.waitForLabel(/^Copied a link/);
      const link = await visit.page.evaluate(() => navigator.clipboard.readText());
      await visit.page.goto("about:blank");
      await visit.page.goto(link);
      await visit.waitForScreen(/^<B>£2/);
      assert.equal(await visit.page.locator("b").count(), 0);
    }));

  it("explains a faulty link", () =>
    site.visit({ link: { program: "/settings/settings.toml" } }, async (visit) => {
      await visit.waitForLabel(/cannot be followed: no program .* is built in; there are battleships/);
      await visit.reload({ seed: "<script>" });
      await visit.waitForLabel(/its seed, "<script>", is not from 1 to 65535/);
      await visit.waitForStatus(/^Ready/);
    }));

  it("plays a tone at its pitch, once a key has been pressed", () => {
    const listen = () => {
      window.heard = [];
      const { start } = AudioBufferSourceNode.prototype;
      AudioBufferSourceNode.prototype.start = function (time) {
        heard.push(...this.buffer.getChannelData(0));
        start.call(this, time);
      };
    };
    return site.visit({ link: example("zon-tone.bas"), prepare: (context) => context.addInitScript(listen) }, async (visit) => {
      await visit.describe();
      await visit.page.keyboard.press("F5");
      await visit.until("sound", () => visit.page.evaluate(() => heard.length), (length) => length > 24_000);
      const samples = await visit.page.evaluate(() => heard.slice(4800, 24_000));
      const rises = samples.flatMap((sample, place) => (sample > 0 && samples[place - 1] <= 0 ? [place] : []));
      const periods = rises.slice(1).map((rise, place) => rise - rises[place]).sort((one, other) => one - other);
      const pitch = 48_000 / periods[periods.length >> 1];
      assert(Math.abs(pitch - ZON_TONE_HERTZ) < 5, `${pitch} Hz`);
    });
  });

  it("shows Chroma's colours, and fills the screen", () =>
    site.visit({ link: example("chroma-mode0.bas") }, async (visit) => {
      // The program's border is magenta, which the interface never uses.
      const hasMagenta = () => {
        const { data } = canvas.getContext("2d").getImageData(0, canvas.height / 2, canvas.width, 1);
        return data.some((red, place) => place % 4 === 0 && red > 150 && data[place + 1] < 50 && data[place + 2] > 150);
      };
      await visit.until("colour", () => visit.page.evaluate(hasMagenta), Boolean);
      await visit.press("View", "Full screen");
      await visit.until("full screen", () => visit.page.evaluate(() => document.fullscreenElement !== null), Boolean);
    }));

  it("says so when the browser has no WebAssembly, or the module does not arrive", async () => {
    const expectWord = (pattern) => (visit) =>
      visit.until(pattern, () => visit.page.locator("#word").innerText(), (word) => pattern.test(word));
    const disable = (context) => context.addInitScript(() => delete window.WebAssembly);
    await site.visit({ prepare: disable }, expectWord(/WebAssembly is missing/));
    const lose = (context) => context.route("**/*.wasm", (route) => route.fulfill({ status: 404 }));
    await site.visit({ prepare: lose, expectsErrors: true }, expectWord(/could not be loaded[^]*404/));
  });
};
