import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { commit, setClock, startSession } from "../support/history.ts";
import { createHome } from "../support/home.ts";

const MARKUP = "</script><!-- <img src=x onerror=alert(1)>";

let browser;
let home;
let removeHome;

beforeAll(async () => {
  home = createHome({}, (remove) => {
    removeHome = remove;
  });
  setClock(home, "2026-03-12T12:00Z");
  startSession(home, { cwd: "/home/dev/infra" }).turn(
    "2024-06-03T08:01Z",
    "the backups stop on a full disk",
    "The disk was full.",
  );
  startSession(home, { branch: "fix/tax" })
    .turn("2026-03-02T09:02Z", "why is the total off by a cent", "Tax was rounded on each line.")
    .turn("2026-03-02T09:16Z", "round once", "Tax is rounded once.", [commit("e52a9b1", MARKUP, "fix/tax")]);
  startSession(home, { cwd: "/home/dev/storefront" }).turn(
    "2026-03-10T14:01Z",
    "make the checkout test wait",
    "The checkout test waits.",
  );
  await home.run(["sync", "--no-llm"]);
  const { stdout: executablePath } = await execa("sh", ["-c", "command -v chromium"]);
  browser = await chromium.launch({ executablePath });
}, 60_000);

afterAll(async () => {
  await browser?.close();
  removeHome();
});

/** Any error, refusal by the page's policy, or request besides the file itself fails the test. */
async function openPage(options = {}, from = home) {
  const url = pathToFileURL((await from.run(["view", "--no-open"])).stdout).href;
  const page = await browser.newPage(options);
  const surprises = [];
  page.on("pageerror", (error) => surprises.push(error.message));
  page.on("console", (message) => surprises.push(message.text()));
  page.on("request", (request) => request.url() !== url && surprises.push(request.url()));
  onTestFinished(() => expect(surprises).toEqual([]));
  await page.goto(url);
  return page;
}

test("it opens on the latest day, and a click shows another with its markup as text", async () => {
  const page = await openPage();
  expect(await page.innerText("#day")).toContain("make the checkout test wait");
  expect(await page.innerText("#projects")).toMatch(/acme-api\s+14 min\s+\$0\.\d\d/);

  await page.getByRole("radio", { name: /Monday,? 2 March 2026/ }).click();

  expect(await page.locator("#day .slot").count()).toBe(2);
  expect(await page.innerText("#day")).toContain(MARKUP);
  expect(await page.locator("img").count()).toBe(0);
});

test("the keyboard alone filters, and walks through the heat map", async () => {
  const page = await openPage();
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
    return page.evaluate(() => document.activeElement.id);
  };

  expect(await press("/", "Tab")).toBe("2026-03-10");
  expect(await press("ArrowLeft", "ArrowUp")).toBe("2026-03-02");
  expect(await page.innerText("#day")).toContain("why is the total off by a cent");
  expect(await press("End", "ArrowRight")).toBe("2026-03-10");
  expect(await press("Tab")).toBe("year-step");

  await press("/");
  await page.keyboard.type("DISK infra");
  expect(await page.innerText("#day")).toMatch(/3 June 2024.*a full disk/s);
  expect(await page.getByRole("status").textContent()).toBe("Found on 1 day · 1 entry");
  expect(await page.innerText("#threads")).toContain("None fits");
});

test("a thread shows its state and leads to its days", async () => {
  const page = await openPage();

  await page.locator(".thread", { hasText: MARKUP }).locator("summary").click();
  await page.getByRole("button", { name: "First day" }).click();

  expect(await page.innerText("#day h2")).toContain("2 March 2026");
});

test("it fits a phone, in the dark", async () => {
  const page = await openPage({ viewport: { width: 320, height: 640 }, colorScheme: "dark" });

  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  const { x, width } = await page.getByRole("radio", { checked: true }).boundingBox();
  expect(x + width).toBeLessThan(320);
  expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe("rgb(21, 23, 26)");
});

test("with no history it says what to do", async () => {
  const page = await openPage({}, createHome());

  expect(await page.innerText("main")).toMatch(/Nothing is logged yet.*ccrecall sync/s);
});
