// The mountain page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { cragsmith, PHONE } from "./browser";
import { site, visit } from "./rig";

const SKETCH = `name = "Little Peak"
[[camp]]
altitude_m = 500
[[camp]]
altitude_m = 1200
leg = { class = 4, days = 1 }
`;
const OWN_NAMES = 'replace = ["mountain-name"]\nmountain-name = ["Mount Mine"]\n';

const press = (page: Page, name: string | RegExp) => page.getByRole("button", { name }).first().click();
const isDay = (page: Page, words: RegExp) => page.locator("#peak-trek a b", { hasText: words }).waitFor();
const settled = (page: Page) => page.locator('main[aria-busy="false"]').waitFor();
const file = (name: string, text: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

test("a mountain's link gives the command's mountain, whose expedition is played, kept and undone", async () => {
  const peak = JSON.parse(cragsmith("mountain", "--seed", "4", "--height", "7200", "--json")) as Record<string, string>;
  const { page } = await visit(undefined, PHONE);
  await page.goto(`${site}mountain.html#${peak["code"] ?? ""}`);
  await page.getByRole("img", { name: peak["name"] }).waitFor();
  await press(page, "Start an expedition");
  await press(page, /^Up L1/);
  await isDay(page, /\(C2\)/);
  await page.reload();
  await isDay(page, /\(C2\)/);
  await press(page, "Undo");
  await isDay(page, /^Day 1,/);
  await press(page, "New mountain");
  await page.getByRole("button", { name: "Start an expedition" }).waitFor();
  assert.match(page.url(), /#M2/);
  assert.ok(!page.url().endsWith(peak["code"] ?? ""));
});

test("a mountain opens from the cliff page, its party goes into the crux and out as it is, and the backup has it", async () => {
  const referee = await visit();
  const { page } = referee;
  const dropped = page.waitForURL(/mountain\.html/);
  await referee.tab("files");
  const choosing = page.waitForEvent("filechooser");
  await press(page, "Open a file");
  await (await choosing).setFiles(file("peak.toml", SKETCH));
  await dropped;
  await page.getByRole("img", { name: "Little Peak" }).waitFor();
  await press(page, "Start an expedition");
  await page.getByLabel("Ada (of 19)").fill("13");
  await page.getByLabel("Ada (of 19)").blur();
  await settled(page);
  await press(page, "Play its crux pitch by pitch");
  await page.getByRole("button", { name: "Back to Little Peak" }).waitFor();
  const health = page.getByRole("spinbutton", { name: /Ada.*Stamina/ });
  assert.equal(await health.inputValue(), "13");
  await health.fill("7");
  await health.blur();
  await press(page, "Back to Little Peak");
  await press(page, "Finish the day");
  await page.getByText("Ada comes off it with 7.").waitFor();

  await referee.open(site);
  await referee.tab("files");
  const other = await visit();
  await other.drop("backup.json", await referee.save("Save everything"));
  const elsewhere = other.page;
  await elsewhere.getByText("Expeditions added: 1.").waitFor();
  await elsewhere.goto(`${site}mountain.html`);
  await elsewhere.getByText("Your expeditions").click();
  await elsewhere.getByRole("link", { name: "Little Peak, day 2" }).click();
  await isDay(elsewhere, /^Day 2,/);
});

test("the mountain page takes a referee's units, tables and rules", async () => {
  const { page } = await visit();
  await page.goto(`${site}mountain.html`);
  await settled(page);
  await page.getByText("Rules, units, style and your tables").click();
  await page.getByLabel("Units").selectOption("ft");
  await page.getByLabel("Height, ft").waitFor();
  await settled(page);
  await page.getByLabel("Add tables").setInputFiles(file("names.toml", OWN_NAMES));
  await page.getByRole("button", { name: "Remove names.toml" }).waitFor();
  await press(page, "New mountain");
  await page.getByRole("img", { name: "Mount Mine" }).waitFor();
  const rules = readFileSync("../examples/roll-under.toml", "utf8");
  await page.getByLabel("Load your own rules").setInputFiles(file("rules.toml", rules));
  await page.locator("#peak-own option[value=own]").waitFor({ state: "attached" });
  await press(page, "Start an expedition");
  await isDay(page, /^Day 1,/);
});
