// Prints the page's figures: node tests/measure.js

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { DESKTOP, launch, PHONE, SITE } from "./rig.js";

const RUNS = 5;

async function report(what, measure) {
  const values = [];
  while (values.length < RUNS) values.push(await measure());
  console.log(`${what}: ${values.sort((one, other) => one - other).map(Math.round).join(", ")}`);
}

const site = await launch();
const files = readdirSync(SITE).map((name) => readFileSync(join(SITE, name)));
const total = (parts) => parts.reduce((sum, part) => sum + part.length, 0);
console.log(`Bytes: ${total(files)}, and ${total(files.map((file) => gzipSync(file)))} with gzip`);

for (const [name, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  await report(`Milliseconds to the first picture, ${name}`, async () => {
    let time;
    await site.visit({ device }, async (visit) => {
      await visit.describe();
      time = await visit.page.evaluate(() => performance.getEntriesByName("first picture")[0].startTime);
    });
    return time;
  });
}

await site.visit({ link: { listing: "10 PRINT AT 0,0;RND\n20 GOTO 10" } }, async (visit) => {
  await visit.waitForStatus(/^Running/);
  await visit.page.keyboard.down("Tab");
  const devtools = await visit.page.context().newCDPSession(visit.page);
  await devtools.send("Performance.enable");
  // On a busy machine, the page's own CPU time says more than the clock.
  for (const [name, metric] of Object.entries({ "the clock": "Timestamp", "the page's CPU time": "ThreadTime" })) {
    const now = async () => (await devtools.send("Performance.getMetrics")).metrics.find((one) => one.name === metric).value;
    await report(`Turbo in SLOW, times real time by ${name}`, async () => {
      const [seconds, start] = [await visit.seconds(), await now()];
      await sleep(2000);
      return ((await visit.seconds()) - seconds) / ((await now()) - start);
    });
  }
});
await site.close();
