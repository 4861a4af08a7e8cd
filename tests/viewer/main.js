// Runs the named test files, or all, in one browser, in the directory that make_profiles.py filled.

import { readdirSync } from "node:fs";
import { closeBrowser } from "./page.js";

const named = process.argv.slice(2);
const all = readdirSync(new URL(".", import.meta.url)).filter((name) => name.endsWith(".test.js"));
for (const file of named.length ? named : all.sort()) await import(`./${file}`);
await closeBrowser();
