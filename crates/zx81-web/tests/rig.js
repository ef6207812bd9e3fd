// Chromium on the built site, which is served on loopback, under a path, by a server that knows few types.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, delimiter, extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const SITE = join(ROOT, "target/web");
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };

const FOLDER = "/some/path/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const PATIENCE = 90_000;

function serve(request, response) {
  const { pathname } = new URL(request.url, "http://127.0.0.1");
  const file = join(SITE, pathname === FOLDER ? "index.html" : basename(pathname));
  if (!pathname.startsWith(FOLDER) || !existsSync(file)) return response.writeHead(404).end();
  response.writeHead(200, { "Content-Type": TYPES[extname(file)] ?? "application/octet-stream" });
  response.end(readFileSync(file));
}

function findChromium() {
  const places = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const found = process.env.CHROMIUM ?? places.find(existsSync);
  assert(found, "chromium is not on PATH; install it, or set CHROMIUM");
  return found;
}

export async function launch() {
  assert(existsSync(SITE), "there is no site; run crates/zx81-web/build");
  const server = createServer(serve).listen(0, "127.0.0.1");
  await once(server, "listening");
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic", "--disable-gpu"],
  });
  const address = `http://127.0.0.1:${server.address().port}${FOLDER}`;
  return {
    address,
    /** A new user, with empty storage. Any error in the console, or request to another host, fails the visit. */
    async visit({ link = {}, device = DESKTOP, prepare, expectsErrors = false }, use) {
      const context = await browser.newContext({ ...device, permissions: ["clipboard-read", "clipboard-write"] });
      const faults = [];
      context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      context.on("weberror", (error) => faults.push(String(error.error())));
      context.on("request", (request) => request.url().includes(new URL(address).host) || faults.push(request.url()));
      try {
        await prepare?.(context);
        const page = await context.newPage();
        await page.goto(`${address}#${new URLSearchParams(link)}`);
        await use(new Visit(page, device));
        if (!expectsErrors) assert.deepEqual(faults, []);
      } finally {
        await context.close();
      }
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

/** Runs the desktop program, and returns its output. A program's error report is no failure here. */
export function zx81(...words) {
  const program = process.env.ZX81 ?? join(ROOT, "target/debug/zx81");
  assert(existsSync(program), "there is no desktop program; run cargo build -p zx81-cli, or set ZX81");
  try {
    return execFileSync(program, words, { input: "", stdio: "pipe", encoding: "utf8" });
  } catch (error) {
    if (error.status === 3) return error.stdout;
    throw error;
  }
}

export class Visit {
  constructor(page, device = DESKTOP) {
    this.page = page;
    this.device = device;
  }

  async until(what, look, isDone) {
    let seen;
    for (const end = Date.now() + PATIENCE; Date.now() < end; await sleep(40)) {
      if (isDone((seen = await look()))) return seen;
    }
    assert.fail(`waited in vain for ${what}; saw ${JSON.stringify(seen)}`);
  }

  async describe() {
    await this.page.locator("#cover").waitFor({ state: "hidden", timeout: PATIENCE });
    return this.page.evaluate(async () => (await import("./main.js")).describe());
  }

  async seconds() {
    return (await this.describe()).seconds;
  }

  async labels() {
    return (await this.describe()).controls.map(([label]) => label);
  }

  screen() {
    return this.page.locator("#screen").textContent();
  }

  waitForScreen(pattern) {
    return this.until(pattern, () => this.screen(), (screen) => pattern.test(screen));
  }

  waitForStatus(pattern) {
    return this.until(pattern, () => this.page.locator("#status").textContent(), (status) => pattern.test(status));
  }

  async waitForLabel(pattern) {
    const matches = (label) => pattern.test(label);
    return (await this.until(pattern, () => this.labels(), (labels) => labels.some(matches))).find(matches);
  }

  /** The centre of a control, in CSS pixels. */
  async placeOf(label) {
    const find = ({ controls }) => controls.findLast(([text]) => text === label);
    const [, place] = find(await this.until(label, () => this.describe(), find));
    const [x, y] = place.map((pixels) => pixels / (this.device.deviceScaleFactor ?? 1));
    return { x, y };
  }

  /** Clicks or taps each control in turn. */
  async press(...labels) {
    for (const label of labels) {
      const { x, y } = await this.placeOf(label);
      assert(y < this.device.viewport.height, `${label} is below the screen`);
      await (this.device.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
    }
  }

  /** Puts exactly these fingers on the screen. */
  async touch(type, places) {
    this.devtools ??= await this.page.context().newCDPSession(this.page);
    await this.devtools.send("Input.dispatchTouchEvent", { type, touchPoints: places.map((place, id) => ({ ...place, id })) });
  }

  async drop(name, bytes) {
    await this.describe();
    const dataTransfer = await this.page.evaluateHandle(([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    }, [name, [...bytes]]);
    await this.page.dispatchEvent("#canvas", "drop", { dataTransfer });
  }

  async paste(text) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.page.keyboard.press("Control+v");
  }

  /** Returns where the browser has put the file that `act` downloads. */
  async download(act) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    return download.path();
  }

  async reload(link) {
    const address = this.page.url().split("#")[0];
    await this.page.goto("about:blank");
    await this.page.goto(`${address}#${new URLSearchParams(link)}`);
  }
}
