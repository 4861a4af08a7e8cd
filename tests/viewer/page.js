// Uses the viewer as a person would, and reads back what it shows.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import playwright from "playwright-core";
import { prof } from "./command_line.js";

const program = process.env.VIEWER_BROWSER ?? "chromium";
const executablePath = execFileSync("sh", ["-c", 'command -v "$0"', program]).toString().trim();
// This is Playwright's way to a Firefox without its own patches, through WebDriver BiDi.
const browser = await (program.includes("firefox")
  ? playwright._bidiFirefox.launch({ executablePath })
  : playwright.chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] }));
export const closeBrowser = () => browser.close();

export const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });

/** Errors in the page, and requests for anything but the page. */
let problems = [];
let home = "";
page.on("pageerror", (error) => problems.push(error.stack));
page.on("dialog", (dialog) => problems.push(dialog.message()) && dialog.dismiss());
page.on("console", (message) => /Security/.test(message.text()) && problems.push(message.text()));
page.on("request", (request) => request.url().startsWith(home) || problems.push(request.url()));

/** Opens an address, runs a test on it, and checks that nothing went wrong in the page. */
export async function visit(address, body) {
  problems = [];
  home = address;
  await page.goto(address);
  await page.locator("h1").waitFor();
  try {
    await body();
  } finally {
    assert.deepEqual(problems, []);
  }
}

let pageCount = 0;

/** As `visit`, for the page that prof writes with these options. */
export function view(options, body) {
  const path = `page${++pageCount}.html`;
  prof(...options, "--format=html", `--output=${path}`);
  return visit(pathToFileURL(path).href, body);
}

/** Refreshes the page, or opens an address as a new tab would. */
export async function refresh(address) {
  if (address) await page.goto("about:blank");
  await (address ? page.goto(address) : page.reload());
  await page.locator("h1").waitFor();
}

export const currentAddress = () => page.evaluate(() => location.href);

/** Runs a script that changes the address, and waits until the page has followed it. */
export function navigate(script) {
  const followed = `new Promise((done) => onpopstate = () => setTimeout(done))`;
  return page.evaluate(`{ const followed = ${followed}; ${script}; followed }`);
}

/** Clicks with the mouse, without Playwright's wait for animations, of which the page has none. */
const click = (locator) => locator.click({ force: true });

export async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

export const control = (name) =>
  page.locator("main, #top").getByRole("button", { name, exact: true }).first();
export const use = (name) => click(control(name));
export const group = (kind) => page.getByLabel("Grouping").selectOption(kind);
export const open = (title) =>
  click(page.locator("#views").getByTitle(title, { exact: true }).first());
export const text = (selector) => page.locator(selector).textContent();
export const selection = () => text("#selection .subject");

/** Selects a function's first match, through the search box. */
export async function find(name) {
  await page.fill("#search", `${name}$`);
  await press("Enter", "Escape");
  assert.equal(await selection(), name);
}

export async function analyse(source, name, action) {
  await open(source);
  await find(name);
  await use(action);
}

/** The names in the rows that are in sight, each behind its level. */
export function rowsInSight() {
  return page
    .locator(".table:visible [aria-rowindex]")
    .evaluateAll((rows) =>
      rows.map((row) => `${row.ariaLevel ?? ""} ${row.querySelector(".code").textContent}`.trim()),
    );
}

/** The titles in the sidebar that are nested, each after its parents'. */
export function nestedViews() {
  return page.$$eval("#views li li", (items) =>
    items.map((item) => {
      const titles = [];
      for (let each = item; each; each = each.parentElement.closest("li"))
        titles.unshift(each.firstChild.textContent.replace(/ of \d\d:.*/, ""));
      return titles.join(" > ");
    }),
  );
}

/** Opens every node of the table in sight, and pages through it. Gives each cell's exact value. */
export function readTable() {
  return page.locator(".table:visible").evaluate((table) => {
    const titles = [...table.querySelectorAll("[role=columnheader]")].map(
      (each) => each.textContent.split(",")[0],
    );
    const rows = [];
    while (rows.length < table.ariaRowCount - 1) {
      table.scrollTop = 24 * rows.length;
      table.dispatchEvent(new Event("scroll"));
      for (const row of table.querySelectorAll("[aria-rowindex]")) {
        if (row.ariaRowIndex - 2 < rows.length) continue;
        if (row.ariaExpanded === "false") {
          const clientY = row.getBoundingClientRect().top + 1;
          row.dispatchEvent(new MouseEvent("mousedown", { bubbles: true, clientY }));
          table.dispatchEvent(new KeyboardEvent("keydown", { key: "*" }));
          break;
        }
        const cells = titles.map((title, column) => {
          const cell = row.children[column];
          return [
            title,
            cell.title + (title === "Calls" && /\+/.test(cell.textContent) ? "+" : ""),
          ];
        });
        const badge = row.querySelector(".badge")?.textContent ?? "";
        rows.push({ ...Object.fromEntries(cells), level: Number(row.ariaLevel), badge });
      }
    }
    return rows;
  });
}

/** The tree in sight, in the form of `treeOf` in command_line.js. */
export async function readTree() {
  const path = [];
  const lines = (await readTable()).map((row) => {
    path.splice(row.level - 1, Infinity, row.Function);
    const total = row.Total ?? row.Time ?? row.Bytes;
    return [path.join("/"), row.Calls, total, row.Self, row.Allocations, row.badge].join(" ");
  });
  return lines.sort();
}

/** The rows beside the graph: the selected function, then its callers and callees. */
export function readNeighbours() {
  return page.locator(".neighbours:visible").evaluate((list) => {
    let heading;
    const lines = [...list.children].flatMap((row) => {
      if (!row.classList.contains("head"))
        return [
          heading,
          ...[...row.children].map(
            (cell) => cell.title + (/\d\+$/.test(cell.textContent) ? "+" : ""),
          ),
        ].join(" ");
      heading = row.firstChild.textContent;
      return [];
    });
    return lines.sort();
  });
}

export async function readClasses() {
  const titles = ["Type", "Allocations", "Bytes", "Live bytes", "At peak", "Temporary"];
  return (await readTable()).map((row) => titles.map((title) => row[title]).join(" ")).sort();
}

export async function readFlat() {
  return (await readTable()).map((row) => [row.Function, row.Self, row.Calls].join(" "));
}
