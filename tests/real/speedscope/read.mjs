// node read.mjs FILE: opens the file in speedscope, has speedscope save what it understood, and
// prints the total weight and how often each frame is entered.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { chromium } from "playwright-core";

async function savedBySpeedscope(file) {
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
  try {
    const page = await browser.newPage({ offline: true });
    await page.goto(`file://${resolve("node_modules/speedscope/dist/release/index.html")}`);
    await page.setInputFiles("input[type=file]", file);
    await page.getByText("Left Heavy").waitFor();
    const download = page.waitForEvent("download");
    await page.getByText("Export").click();
    return JSON.parse(readFileSync(await (await download).path(), "utf8"));
  } finally {
    await browser.close();
  }
}

const saved = await savedBySpeedscope(process.argv[2]);
const entries = {};
let weight = 0;
for (const profile of saved.profiles) {
  weight += profile.endValue - profile.startValue;
  for (const event of profile.events.filter((event) => event.type === "O")) {
    const name = saved.shared.frames[event.frame].name;
    entries[name] = (entries[name] ?? 0) + 1;
  }
}
console.log(JSON.stringify({ weight, entries }));
