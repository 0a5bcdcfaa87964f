// The mountain page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cragsmith, PHONE } from "./browser";
import { site, visit } from "./rig";

test("a mountain's link gives the command's mountain, whose expedition is played, kept and undone", async () => {
  const peak = JSON.parse(cragsmith("mountain", "--seed", "4", "--height", "7200", "--json")) as Record<string, string>;
  const { page } = await visit(undefined, PHONE);
  const press = (name: string | RegExp) => page.getByRole("button", { name }).first().click();
  const isDay = (words: RegExp) => page.locator("#peak-trek a b", { hasText: words }).waitFor();
  await page.goto(`${site}mountain.html#${peak["code"] ?? ""}`);
  await page.getByRole("img", { name: peak["name"] }).waitFor();
  await press("Start an expedition");
  await press(/^Up L1/);
  await isDay(/\(C2\)/);
  await page.reload();
  await isDay(/\(C2\)/);
  await press("Undo");
  await isDay(/^Day 1,/);
  await press("New mountain");
  await page.getByRole("button", { name: "Start an expedition" }).waitFor();
  assert.match(page.url(), /#M2/);
  assert.ok(!page.url().endsWith(peak["code"] ?? ""));
});
