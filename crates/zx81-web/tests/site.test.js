// One browser serves every test, since starting it takes longer than most of them.

import { after, describe } from "node:test";
import battleships from "./battleships.js";
import files from "./files.js";
import page from "./page.js";
import phone from "./phone.js";
import { launch } from "./rig.js";

const site = await launch();
after(() => site.close());
for (const [name, suite] of Object.entries({ battleships, phone, files, page })) describe(name, () => suite(site));
