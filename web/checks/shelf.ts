// Nothing is lost: ranges, two tabs, and saving everything.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Referee } from "./browser";
import { known, MAP, site, visit } from "./rig";

const seedOf = (referee: Referee) => referee.page.getByLabel("Range seed").inputValue();

async function startClimb(referee: Referee): Promise<void> {
  await referee.tab("table");
  await referee.press("Start the climb");
}

test("a mountain keeps its edits and its climb, and says which hex it is", async () => {
  const referee = await visit(site);
  await referee.drop("vale.txt", MAP);
  const seed = await seedOf(referee);
  await referee.tap("0201", "polygon");
  assert.match(await referee.text("#key .home"), /^Hex 0201 of Vale$/i);
  await referee.rename("Our Mountain");
  await startClimb(referee);

  await referee.drop("vale.txt", MAP);
  assert.equal(await seedOf(referee), seed, "the same map is the same range");
  await referee.drop("vale.txt", `${MAP}0303 forest\n`);
  assert.equal(await seedOf(referee), seed, "and so is a newer copy of it");
  await referee.tab("files");
  await referee.press("Roll a range");
  await referee.press("Close this range");
  await referee.reload();
  await referee.tab("files");
  assert.equal(await referee.page.locator(".ranges li").count(), 2);
  assert.match(await referee.text(".cliffs li"), /Our Mountain.*Hex 0201.*Climb under way/);
  await referee.press(referee.page.locator(".ranges .line", { hasText: seed }));
  await referee.tap("0201", "polygon");
  assert.equal(await referee.name(), "Our Mountain");
  assert.equal(await referee.page.locator("#table .now").count(), 1);
});

test("a range shows its gazetteer, marks an edited hex, and is as it was left on coming back", async () => {
  const referee = await visit(site);
  await referee.tab("files");
  await referee.press("Roll a range");
  const { page } = referee;
  assert.match(await referee.text("#key .guide"), /Met in a hex.*Rumours.*Behind /s);
  await referee.press(page.locator("#zoom-in"));
  const seat = page.locator('#key .guide li a[href^="#hex-"]').first();
  await page.locator("#key").evaluate((panel) => (panel.scrollTop = 120));
  await seat.scrollIntoViewIfNeeded();
  await page.waitForTimeout(400);
  const look = () =>
    page.evaluate(() => [
      document.querySelector("#key")?.scrollTop,
      document.querySelector(".sheet")?.getAttribute("style"),
    ]);
  const [hex, before] = [await seat.textContent(), await look()];
  assert.ok(Number(before[0]) > 0);

  await referee.press(seat);
  assert.match(await referee.text("#key .home"), new RegExp(`^Hex ${hex} `));
  await referee.rename("Our Seat");
  await referee.press(page.locator("#key .home button"));
  await page.locator(`.sheet a.worked[href="#${hex}"]`).waitFor({ state: "attached" });
  assert.deepEqual(await look(), before);
  assert.equal(await page.locator(".sheet a.worked").count(), 1);

  const saving = page.waitForEvent("download");
  await referee.press("Save the players' map");
  assert.equal((await saving).suggestedFilename(), "players.png");
});

test("a range's options apply at once and to it alone, and terrain words are for one map", async () => {
  const referee = await visit(site);
  await referee.tab("files");
  await referee.press(referee.page.getByText("If a map is refused"));
  await referee.page.getByLabel("Terrain words").fill("forest");
  await referee.drop("woods.txt", `${MAP}0303 water\n`);
  assert.equal(await referee.page.locator("#key .list li").count(), 1);
  await referee.drop("vale.txt", MAP);
  assert.equal(await referee.page.locator("#key .list li").count(), 3);
  await referee.tab("options");
  await referee.choose("Rock", "chalk");
  await referee.tap("0102", "polygon");
  assert.equal((await referee.file()).environs["rock"], "chalk");
  assert.equal(await referee.text("#pinned"), "");
});

test("earlier cliffs have pictures, and keep their order when one is opened", async () => {
  const referee = await visit();
  await referee.press("New cliff");
  await referee.press("New cliff");
  await referee.tab("files");
  const before = await referee.text(".cliffs b");
  await referee.press(referee.page.locator(".cliffs .line").last());
  assert.equal(await referee.name(), known.name);
  assert.equal(await referee.text(".cliffs b"), before);
  assert.equal(await referee.page.locator(".cliffs img").count(), 3);
});

test("a tab that has slept overwrites nothing", async () => {
  const first = await visit();
  await first.page.context().addInitScript(() => Object.defineProperty(document, "hidden", { value: true }));
  const stale = await first.another();
  await first.rename("First Tab's Name");
  await first.drop("detail.txt", "Somebody has left a spoon.\n");
  await startClimb(first);
  await first.press(first.page.locator(".way"));
  assert.equal(await stale.name(), known.name);

  await stale.tab("options");
  await stale.choose("Units", "ft");
  await stale.drop("exit.txt", "It goes up.\n");
  await first.reload();
  for (const referee of [first, stale]) {
    assert.equal(await referee.name(), "First Tab's Name");
    assert.equal(await referee.page.locator(".checklist").count(), 1);
    await referee.tab("files");
    assert.match(await referee.text("#files"), /detail\.txt[^]*exit\.txt/);
  }
});

test("everything is saved in one file, and restoring it replaces nothing", async () => {
  const referee = await visit(site);
  await referee.drop("detail.txt", "Somebody has left a spoon.\n");
  await referee.drop("vale.txt", MAP);
  await referee.tap("0201", "polygon");
  await referee.rename("Saved Name");
  await startClimb(referee);
  await referee.tab("files");
  const saved = await referee.save("Save everything");

  const elsewhere = await visit(site);
  await elsewhere.drop("cut.json", saved.subarray(0, 999));
  assert.match(await elsewhere.text("[role=alert]"), /cut short/);
  await elsewhere.drop("saved.json", saved);
  await elsewhere.tab("files");
  assert.match(await elsewhere.text("#files"), /detail\.txt/);
  await elsewhere.press(elsewhere.page.locator(".ranges .line"));
  await elsewhere.tap("0201", "polygon");
  assert.equal(await elsewhere.name(), "Saved Name");
  assert.equal(await elsewhere.page.locator("#table .now").count(), 1);

  await elsewhere.rename("Newer Name");
  await elsewhere.drop("saved.json", saved);
  await elsewhere.tab("files");
  assert.match(await elsewhere.text(".cliffs"), /Saved Name/);
  await elsewhere.press(elsewhere.page.locator(".ranges .line"));
  await elsewhere.tap("0201", "polygon");
  assert.equal(await elsewhere.name(), "Newer Name");
});

test("the browser is asked to keep the site's storage once there is work in it", async () => {
  const referee = await visit();
  await referee.page.evaluate(() => {
    navigator.storage.persist = () => Promise.resolve(Boolean((document.body.dataset["asked"] = "yes")));
  });
  await referee.press("New cliff");
  assert.equal(await referee.page.locator("[data-asked]").count(), 0);
  await referee.rename("Worth Keeping");
  assert.equal(await referee.page.locator("[data-asked]").count(), 1);
});
