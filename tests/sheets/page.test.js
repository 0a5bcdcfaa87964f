import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";
import { chromium } from "playwright-core";
import { AWKWARD, awkward, make } from "./cliffs.js";

/** @typedef {import("playwright-core").Page} Page */

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
after(() => browser.close());

const SCREENS = {
  phone: { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true },
  desktop: { viewport: { width: 1400, height: 900 } },
};

/** Opens a file offline, and notes every error and every other request. @param {string} file @param {object} screen */
async function visit(file, screen = SCREENS.desktop) {
  const page = await browser.newPage({ ...screen, offline: true });
  /** @type {string[]} */
  const troubles = [];
  const address = pathToFileURL(file).href;
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("request", (request) => request.url() === address || troubles.push(request.url()));
  await page.goto(address);
  return { page, troubles };
}

/** Fails unless the entry `id` is the one on show. @param {Page} page @param {string} id */
async function reading(page, id) {
  await page.waitForFunction((id) => document.querySelector(":target")?.id === id, id, { timeout: 5000 });
  const top = await page.locator(":target").evaluate((entry) => {
    const box = entry.getBoundingClientRect();
    return entry.contains(document.elementFromPoint(box.left + Math.min(30, box.width / 2), box.top + 12));
  });
  assert.ok(top, `${id} is out of sight`);
}

/** The links that lead nowhere. @param {Page} page */
const deadLinks = (page) =>
  page.$$eval('a[href^="#"]', (links) =>
    links
      .map((link) => link.getAttribute("href") ?? "")
      .filter((to) => !document.getElementById(decodeURI(to.slice(1)))),
  );

const { cliff, folder } = make("cliff.html", "new", "--seed", "1");
const file = join(folder, "cliff.html");

for (const [name, screen] of Object.entries(SCREENS)) {
  test(`on a ${name}, tapping the map opens entries, and exits lead on`, async () => {
    const { page, troubles } = await visit(file, screen);
    /** Taps the middle of a place's shape, as a finger would. @param {string} id */
    const tap = async (id) => {
      // A landmark's label opens its stance too, and the next test taps that.
      const own = page.locator(`.spots a[href="#${id}"] > :last-child:not(rect)`);
      const { x, y } = await own.evaluate((element) => {
        const shape = /** @type {SVGGeometryElement} */ (element);
        shape.scrollIntoView({ block: "center", inline: "center" });
        const box = shape.getBBox();
        const middle = new DOMPoint(box.x + box.width / 2, box.y + box.height / 2);
        const at = shape.tagName === "polyline" ? shape.getPointAtLength(shape.getTotalLength() / 2) : middle;
        const { x, y } = at.matrixTransform(shape.getScreenCTM() ?? undefined);
        return { x, y };
      });
      await (name === "phone" ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
      await reading(page, id);
    };
    for (const { id } of [...cliff.pitches.slice(0, 4), ...cliff.stances]) await tap(id);

    const [exit] = cliff.stances[cliff.stances.length - 1].exits;
    await page.click(`:target li a[href="#${exit.to}"]`);
    await reading(page, exit.to);
    await page.locator(`.spots a[aria-current][href="#${exit.to}"]`).waitFor({ state: "attached" });

    const hex = cliff.hexes[cliff.hexes.length >> 1];
    await page.click("label:has(#show-hexes)");
    await tap(`hex-${hex.id}`);
    assert.ok((await page.innerText(":target h3")).toLowerCase().includes(hex.feature));

    const width = () => page.$eval("#sheet", (sheet) => sheet.clientWidth);
    const before = await width();
    await page.click("#zoom-in");
    assert.ok((await width()) > before * 1.4);
    assert.ok(await page.$eval("main", (main) => main.scrollWidth <= main.clientWidth), "the key scrolls sideways");
    assert.deepEqual([...troubles, ...(await deadLinks(page))], []);
  });
}

test("on a phone, the middle of every label opens its own entry, and the buttons hide nothing", async () => {
  const { page } = await visit(file, { ...SCREENS.phone, viewport: { width: 390, height: 720 } });
  const [tools, window] = await Promise.all(["#tools", "#window"].map((part) => page.locator(part).boundingBox()));
  assert.ok(tools && window && tools.y >= window.y + window.height - 1);
  const opened = new Set();
  for (const label of await page.locator(".topo.spots rect").all()) {
    const { x, y, to } = await label.evaluate((shape) => {
      shape.scrollIntoView({ block: "center", inline: "center" });
      const { left, top, width, height } = shape.getBoundingClientRect();
      return { x: left + width / 2, y: top + height / 2, to: shape.parentElement?.getAttribute("href") ?? "" };
    });
    await page.touchscreen.tap(x, y);
    await reading(page, to.slice(1));
    opened.add(to.slice(1));
  }
  assert.deepEqual([...cliff.pitches, ...cliff.routes].filter(({ id }) => !opened.has(id)), []);
});

test("the keyboard reaches a pitch, follows it to a stance, and goes back to the map", async () => {
  const { page } = await visit(file);
  const focused = () => page.evaluate(() => document.activeElement?.getAttribute("href"));
  for (let tabs = 0; tabs < 8 && (await focused()) !== "#P1"; tabs++) await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await reading(page, "P1");
  await page.keyboard.press("Tab");
  const next = (await focused()) ?? "";
  await page.keyboard.press("Enter");
  await reading(page, next.slice(1));
  await page.locator(`.spots a[aria-current][href="${next}"]`).waitFor({ state: "attached" });
  await page.keyboard.press("Escape");
  assert.equal(await page.evaluate(() => document.activeElement?.getAttribute("aria-current")), "location");
});

test("in print the whole key shows, and the buttons do not", async () => {
  const { page } = await visit(file);
  await page.emulateMedia({ media: "print" });
  assert.ok(await page.isHidden("#tools"));
  assert.ok(await page.$eval("main", (main) => main.scrollHeight <= main.clientHeight + 1 && main.clientHeight > 1500));
});

test("every plain run of a big wall can be reached", async () => {
  const { page } = await visit(join(make("cliff.html", "new", "--seed", "4", "--height", "400").folder, "cliff.html"));
  assert.deepEqual(await deadLinks(page), []);
});

test("awkward names stay text in the page and in the Markdown", async () => {
  const { folder, read } = awkward("cliff.html,key.md");
  const html = marked.use(gfmHeadingId()).parse(read("key.md").toString());
  writeFileSync(join(folder, "key.html"), `<meta charset="utf-8">${html}`);
  for (const file of ["cliff.html", "key.html"]) {
    const { page, troubles } = await visit(join(folder, file));
    const headings = await page.locator(file === "key.html" ? "h3 + p > strong" : "h3").allTextContents();
    AWKWARD.forEach((name) => assert.ok(headings.some((heading) => ` ${heading}`.endsWith(` ${name}`)), name));
    assert.equal(await page.textContent("h1"), AWKWARD[0]);
    assert.notEqual(await page.title(), "run");
    assert.ok((await page.locator("td").allTextContents()).some((cell) => cell.startsWith("A|b.")));
    assert.deepEqual([...troubles, ...(await deadLinks(page))], []);
  }
});
