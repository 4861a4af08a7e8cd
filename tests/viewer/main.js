// Runs every *.test.js in one browser, in the directory that make_profiles.py has filled.

import { readdirSync } from "node:fs";
import { closeBrowser } from "./page.js";

const files = readdirSync(new URL(".", import.meta.url)).filter((name) =>
  name.endsWith(".test.js"),
);
for (const file of files.sort()) await import(`./${file}`);
await closeBrowser();
