import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { ROOT, Visit, zx81 } from "./rig.js";

const EMPTY = { program: "none" };
const SAVES = { listing: '10 SAVE "MINE"\n20 PRINT "KEPT ";6*7' };

export default (site) => {
  it("runs a dropped tape, and still has it after a reload", () =>
    site.visit({ link: EMPTY }, async (visit) => {
      await visit.drop("ships.p", readFileSync(join(ROOT, "programs/battleships-repaired.p")));
      await visit.waitForScreen(/1 FOR N\/S/);
      await visit.reload(EMPTY);
      await visit.press("File", "Your files", "Open ships.p");
      await visit.waitForScreen(/1 FOR N\/S/);
    }));

  it("refuses a bad file by name, and keeps the good one that it would replace", () =>
    site.visit({ link: EMPTY }, async (visit) => {
      await visit.drop("<img src=x>.p", [0, 1, 2, 200, 201]);
      await visit.waitForLabel(/<img src=x>\.p: /);
      await visit.drop("a.bas", Buffer.from('10 PRINT "GOOD"'));
      await visit.waitForScreen(/^GOOD/);
      await visit.drop("a.bas", Buffer.from('10 PRINT "BAD'));
      await visit.waitForLabel(/a\.bas/);
      await visit.press("File", "Your files");
      assert.equal(readFileSync(await visit.download(() => visit.press("Download a.bas")), "utf8"), '10 PRINT "GOOD"');
      assert(!(await visit.labels()).includes("Download <img src=x>.p"));
    }));

  it("opens a listing from the file chooser", () =>
    site.visit({ link: EMPTY }, async (visit) => {
      const [chooser] = await Promise.all([visit.page.waitForEvent("filechooser"), visit.press("Open button", "Open from this device…")]);
      await chooser.setFiles({ name: "sum.bas", mimeType: "text/plain", buffer: Buffer.from("10 PRINT 6*7") });
      await visit.waitForScreen(/^42/);
    }));

  it("finds a SAVE after a reload, and downloads it", () =>
    site.visit({ link: SAVES }, async (visit) => {
      await visit.waitForScreen(/^KEPT 42/);
      await visit.reload(EMPTY);
      await visit.waitForStatus(/^Ready/);
      await visit.page.keyboard.type('j"mine"\n');
      await visit.waitForScreen(/^KEPT 42/);
      await visit.press("File", "Your files");
      assert.match(zx81("list", await visit.download(() => visit.press("Download MINE.p"))), /20 PRINT "KEPT ";6\*7/);
    }));

  it("keeps pasted work and a setting through a reload", () =>
    site.visit({ link: EMPTY }, async (visit) => {
      await visit.waitForStatus(/^Ready/);
      await visit.press("Machine", "Mute");
      await visit.paste("10 REM ONE\n20 REM TWO\n");
      await visit.waitForScreen(/20\S* ?REM TWO/);
      await visit.waitForStatus(/^Ready/);
      await visit.reload(EMPTY);
      await visit.waitForLabel(/^muted$/);
      await visit.press("Get it back");
      await visit.waitForScreen(/REM ONE\n.*REM TWO/);
    }));

  it("does not let one tab's SAVE replace another's", () =>
    site.visit({ link: EMPTY }, async (visit) => {
      await visit.waitForStatus(/^Ready/);
      const other = new Visit(await visit.page.context().newPage());
      await other.page.goto(`${site.address}#${new URLSearchParams(SAVES)}`);
      await other.waitForScreen(/^KEPT 42/);
      await other.page.close();
      await visit.page.keyboard.type('s"mine"\n');
      await visit.waitForLabel(/MINE\.2\.p/);
    }));

  it("says so when the storage is full, and can still download the file", () => {
    const fill = () => {
      for (let size = 1 << 22, count = 0; size >= 1; ) {
        try {
          localStorage.setItem(`filler ${count++}`, "x".repeat(size));
        } catch {
          size >>= 1;
        }
      }
    };
    return site.visit({ link: SAVES, prepare: (context) => context.addInitScript(fill) }, async (visit) => {
      await visit.waitForLabel(/MINE\.p is not kept, because the browser's storage is full/);
      await visit.press("File", "Your files");
      assert.match(zx81("list", await visit.download(() => visit.press("Download MINE.p"))), /KEPT/);
    });
  });

  it("says so when the storage is refused, and runs all the same", () => {
    const refuse = () =>
      Object.defineProperty(window, "localStorage", {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
    return site.visit({ link: SAVES, prepare: (context) => context.addInitScript(refuse) }, async (visit) => {
      await visit.waitForScreen(/^KEPT 42/);
      await visit.waitForLabel(/refuses to store anything/);
    });
  });
};
