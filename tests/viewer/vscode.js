// vscode.js SCREENSHOT: opens the tutorial's words.c, in this directory, in VS Code. It is run by
// tests/real/editors, and lies here for the sake of Playwright.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import playwright from "playwright-core";

const quiet = ["telemetry", "update-check", "workspace-trust"].map((name) => `--disable-${name}`);
const server = spawn("code-server", ["--auth=none", "--bind-addr=127.0.0.1:0", ...quiet], {
  stdio: ["ignore", "pipe", "inherit"],
  detached: true,
});
process.on("exit", () => process.kill(-server.pid));
process.on("SIGTERM", () => process.exit(1));
const home = await new Promise((found) =>
  createInterface(server.stdout).on("line", (line) => {
    const address = /listening on (http:\S+)/.exec(line);
    if (address) found(address[1]);
  }),
);

const executablePath = execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
const browser = await playwright.chromium.launch({
  executablePath,
  args: ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
});
const page = await browser.newPage({ viewport: { width: 1200, height: 620 } });
page.context().setDefaultTimeout(120000);
const payload = JSON.stringify([
  ["openFile", `vscode-remote://${process.cwd()}/words.c:30`],
  ["gotoLineMode", "true"],
]);
await page.goto(`${home}?${new URLSearchParams({ folder: process.cwd(), payload })}`);

const editor = page.locator(".editor-instance .monaco-editor");
const lens = editor
  .locator(".codelens-decoration")
  .filter({ hasText: /(9\d|100)\.\d%.*self.*300,000.calls/ });
const line = (text) => editor.locator(".view-line").filter({ hasText: text });

// VS Code drops a click or a hover that comes while it rebuilds the lenses, as it does when starting.
async function repeatUntil(gesture, effect) {
  for (let left = 10; ; left--) {
    try {
      const [result] = await Promise.all([effect({ timeout: 10000 }), gesture()]);
      return result;
    } catch (error) {
      if (!left) throw error;
      await page.mouse.move(0, 0);
    }
  }
}

try {
  await lens.waitFor();
  await line(/hash\(word\)\];.*300,000.calls/).waitFor();
  await editor.screenshot({ path: process.argv[2] });

  const viewer = await repeatUntil(
    () => lens.getByText("callers").click(),
    (limit) => page.context().waitForEvent("page", limit),
  );
  await viewer
    .getByText(/Backtraces of count_word/)
    .first()
    .waitFor();
  assert.match(viewer.url(), /^http:\/\/127\.0\.0\.1:/);
  await viewer.close();

  const name = line(/void.count_word/).getByText("count_word");
  await repeatUntil(
    () => name.hover(),
    (limit) => page.locator(".monaco-hover a").getByText("main", { exact: true }).waitFor(limit),
  );
} catch (error) {
  await page.screenshot({ path: process.argv[2] });
  throw error;
}
await browser.close();
process.exit(0);
