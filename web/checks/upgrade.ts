// What a browser stored with each release opens whole.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { CliffFile } from "./browser";
import { known, MAP, site, visit } from "./rig";
import { serve } from "./server";

const words = ({ name, stances, pitches }: CliffFile) => ({ name, stances, pitches });

// That release's site, and then this one, on one origin.
test("release 0.1.0's cliffs, undo, pins, tables, map, party and climb all open", async (t) => {
  const server = await serve(process.env["RELEASED_SITE"] ?? assert.fail("RELEASED_SITE is not set"));
  t.after(server.stop);
  const referee = await visit(`${server.site}#${known.code}`);
  const { page } = referee;
  await referee.drop("detail.txt", "Somebody has left a spoon.\n");
  await referee.drop("vale.txt", MAP);
  await referee.tap("0102", "polygon");
  const plainHex = await referee.file();
  await referee.press("Range");
  await referee.tap("0201", "polygon");
  await referee.tab("key");
  await referee.rename("Edited Hex");

  await referee.open(`${server.site}#${known.code}`);
  await referee.press("Topo");
  await referee.tap("S2");
  await referee.rename("Old Ledge");
  const edited = await referee.file();
  await referee.tab("options");
  await referee.choose("Rock", "chalk");
  await referee.tab("table");
  await page.locator(".party input").first().fill("Ysolde");
  await referee.press("Start the climb");
  await referee.tap(known.pitches.find(({ from }) => from === "ground")?.id ?? "", "rect");
  // It is then hard enough to need dice.
  for (let no = 0; no < 4; no++) await referee.press(page.locator(".checklist input:checked"));
  await referee.press("Climb");
  await referee.press("7");
  const log = await page.locator("#table details li").allTextContents();
  assert.ok(log.length > 0);
  await page.waitForFunction(() => navigator.serviceWorker.controller);

  server.folder = "dist";
  await page.evaluate(async () => {
    const changed = new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = resolve));
    await (await navigator.serviceWorker.ready).update();
    await changed;
  });
  await referee.reload();
  assert.equal(await page.locator("#tab-help").count(), 1, "this is the new site");
  assert.equal(await referee.text("[role=alert]"), "");

  await page.locator("#table .now").waitFor();
  const table = await referee.text("#table");
  for (const line of ["Ysolde", ...log]) assert.ok(table.includes(line), line);
  await referee.press(page.locator("#table .now").getByRole("button", { name: /roll/i }));
  assert.notEqual(await referee.text("#table"), table, "the climb goes on");
  assert.deepEqual(words(await referee.file()), words(edited));
  assert.match(await referee.text("#files"), /detail\.txt/);
  await referee.press("Undo");
  assert.equal(referee.link, known.code);
  await referee.tab("options");
  assert.equal(await page.getByRole("combobox", { name: "Rock" }).inputValue(), "chalk");

  await referee.press("Range");
  await referee.tap("0102", "polygon");
  const again = await referee.file();
  assert.deepEqual([again.code, words(again)], [plainHex.code, words(plainHex)], "the range stays in edition 1");
  await referee.press("Range");
  await referee.tap("0201", "polygon");
  assert.equal(await referee.name(), "Edited Hex");
  assert.equal(await referee.text("[role=alert]"), "");
});

// Its Save everything holds every record of the store, and restoring puts them back as they were.
test("release 0.2.0's cliffs, undo, tables, map, party, climb and expedition all open", async () => {
  const stored = (name: string) => readFileSync(`../tests/released/0.2.0/${name}`);
  const said = (name: string) => String(stored(`browser/${name}`)).trim();
  const [plain, edited] = ["plain.json", "browser/edited.json"].map(
    (name) => JSON.parse(String(stored(name))) as CliffFile,
  );
  const referee = await visit();
  const { page } = referee;
  await referee.drop("backup.json", stored("browser/backup.json"));
  await page.getByText("Ranges added: 1. Expeditions added: 1.").waitFor();

  await referee.open(`${site}#${said("link.txt")}`);
  assert.deepEqual(await referee.file(), edited);
  assert.match(await referee.text("#files"), /detail\.txt/);
  await referee.tab("table");
  await page.locator("#table .now").waitFor();
  const table = await referee.text("#table");
  for (const line of said("log.txt").split("\n")) assert.ok(table.includes(line), line);
  await referee.press(page.locator("#table .now").getByRole("button", { name: /roll/i }));
  assert.notEqual(await referee.text("#table"), table, "the climb goes on");
  await referee.tab("key");
  await referee.press("Undo");
  assert.equal(referee.link, plain?.code);

  await referee.tab("files");
  await referee.press(page.locator(".ranges").getByRole("button"));
  await referee.tap("0201", "polygon");
  assert.equal(await referee.name(), "Edited Hex");
  assert.equal(await referee.text("[role=alert]"), "");

  await page.goto(`${site}mountain.html`);
  await page.getByText("Your expeditions").click();
  await page.getByRole("link", { name: /, day \d+$/ }).click();
  await page.locator("#peak-trek a b", { hasText: said("day.txt") }).waitFor();
});
