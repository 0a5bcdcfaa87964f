// The picture, the key, rerolls and edits.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cragsmith, PHONE } from "./browser";
import { known, site, visit } from "./rig";

test("a tap reads an entry, on each picture", async () => {
  const referee = await visit();
  const pictures = [await referee.pixels()];
  await referee.tap("S2");
  assert.equal(await referee.text("#key h3"), `S2 ${known.stances[1]?.name}`);
  await referee.tap("P3", "rect");
  assert.equal(await referee.text("#key h3"), `P3 ${known.pitches[2]?.name}`);
  await referee.tap("R1", "rect");
  assert.match(await referee.text("#key h3"), /^R1 /);
  await referee.press(referee.page.locator("#key .entry a"));
  assert.match(await referee.text("#key h3"), /^P\d/);

  await referee.press("Hexes");
  await referee.tap("hex-0405", "polygon");
  assert.match(await referee.text("#key h3"), /^0405 /);
  pictures.push(await referee.pixels());
  await referee.press("Players");
  await referee.page.locator("#pane a").first().waitFor({ state: "detached" });
  assert.equal(new Set([...pictures, await referee.pixels()]).size, 3);
});

test("the picture pans and zooms, and is painted sharp again", async () => {
  const referee = await visit();
  const { page } = referee;
  const sheet = async () => (await page.locator(".sheet").boundingBox()) ?? assert.fail("no sheet");
  const whole = await sheet();
  await page.mouse.move(500, 400);
  await page.mouse.wheel(0, -600);
  await page.locator("canvas").nth(1).waitFor();
  const near = await sheet();
  assert.ok(near.width > 2 * whole.width);
  await page.mouse.down();
  await page.mouse.move(420, 460, { steps: 4 });
  await page.mouse.up();
  const moved = await sheet();
  assert.deepEqual([moved.x - near.x, moved.y - near.y], [-80, 60]);
  assert.equal(await referee.text("#key h1"), known.name, "a drag is not a tap");
  await referee.press("Show the whole picture");
  assert.deepEqual(await sheet(), whole);
});

test("two fingers pinch", async () => {
  const { page } = await visit(undefined, PHONE);
  const width = async () => (await page.locator(".sheet").boundingBox())?.width ?? 0;
  const [before, screen] = [await width(), await page.context().newCDPSession(page)];
  for (const [type, reach] of [
    ["touchStart", 40],
    ["touchMove", 80],
    ["touchMove", 120],
  ] as const) {
    await screen.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: [-1, 1].map((side, id) => ({ id, x: 195 + side * reach, y: 200 })),
    });
  }
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  assert.ok((await width()) > 2.5 * before);
});

test("a reroll gives the command line's cliff and code, and is undone", async () => {
  const referee = await visit();
  await referee.tap("S2");
  await referee.press(/^Reroll S2/);
  const rerolled = String(await referee.download("cliff.json"));
  assert.equal(rerolled, cragsmith("reroll", known.code, "S2", "--json"));
  assert.ok(rerolled.includes(`"${referee.link}"`));
  await referee.tab("key");
  await referee.press("Undo");
  assert.equal(referee.link, known.code);
  await referee.press("Redo");
  assert.ok(rerolled.includes(`"${referee.link}"`));
});

test("an edit stays text, shares as a longer link, and survives a reload with its undo", async () => {
  const referee = await visit();
  const { page } = referee;
  const name = `<img src=x onerror="alert(1)"> & Söhne`;
  await referee.tap("S2");
  await referee.press(/^Edit S2/);
  await page.locator(".editor").getByLabel("Name").fill(name);
  await page.getByLabel("Referee only").first().fill("A key to {S99}.");
  await referee.press("Save");
  assert.match(await referee.text("[role=alert]"), /S99.*no such place/);
  await page.getByLabel("Referee only").first().fill("A key to {S1}.");
  await referee.press("Save");
  assert.equal(await referee.text("#key h3"), `S2 ${name}`);
  assert.equal(await page.locator("#key img").count(), 0);
  assert.match(referee.link, /^.~/);

  const edited = await referee.file();
  assert.equal(edited.code, null);
  assert.deepEqual(await (await visit(page.url())).file(), edited);
  assert.deepEqual(JSON.parse(cragsmith("open", page.url(), "--json")), edited);

  await referee.open(`${site}?no-link`);
  assert.deepEqual(await referee.file(), edited, "the bare address opens unfinished work");
  await referee.reload();
  await referee.press("Undo");
  assert.equal(referee.link, known.code);
});

test("rules and units reword the key, and never change the cliff", async () => {
  const referee = await visit();
  await referee.tab("options");
  await referee.choose("Rules", "5e");
  assert.match(await referee.text("#key .title"), /\d ft · base DC \d/);
  assert.deepEqual(await referee.file(), known);
});

test("the editor speaks the chosen rules and units, and refuses a blank name", async () => {
  const referee = await visit(`${site}?rules=5e#${known.code}`);
  const { page } = referee;
  await referee.tap("P3", "rect");
  await referee.press(/^Edit P3/);
  const shown = await page.locator(".editor").getByLabel("Difficulty").locator(":checked").textContent();
  assert.match(shown ?? "", /^DC \d+$/);
  await page.locator(".editor").getByLabel("Difficulty").selectOption({ label: "DC 20" });
  await page.getByLabel("Referee only").fill("It drops {40 ft}, at {DC 14}.");
  await page.locator(".editor").getByLabel("Name").fill(" ");
  await referee.press("Save");
  assert.match(await referee.text("[role=alert]"), /name cannot be blank/);
  await page.locator(".editor").getByLabel("Name").fill("The Drop");
  await referee.press("Save");
  assert.match(await referee.text("#key .entry"), /DC 20[^]*It drops 40 ft, at DC 14/);
  await referee.press(/^Edit P3/);
  assert.equal(await page.getByLabel("Referee only").inputValue(), "It drops {40 ft}, at {DC 14}.");
  await referee.press("Cancel");
  assert.match(String(await referee.download("cliff.json")), /It drops \{12\.19 m\}, at \{grade \d\}/);

  await referee.tab("key");
  await referee.press(page.locator(".contents a", { hasText: /creature|bestiary/i }));
  await referee.press(page.locator("#key article").getByRole("button", { name: /^Edit / }));
  const form = await referee.text(".editor :is(.field > span, option)");
  assert.match(form, /AC \d+/);
  assert.doesNotMatch(form, /Skill|Stamina/);
});

test("a draft outlasts a reload, and a double tap on Save only saves", async () => {
  const referee = await visit(undefined, PHONE);
  const { page } = referee;
  await referee.tap("S2");
  await referee.press(/^Edit S2/);
  await page.locator(".editor").getByLabel("Name").fill("Half a Thought");
  await referee.settled();
  await referee.reload();
  assert.equal(await page.locator(".editor").getByLabel("Name").inputValue(), "Half a Thought");
  const { x, y } = await referee.aim(referee.button("Save"));
  await page.mouse.dblclick(x, y, { delay: 60 });
  await referee.settled();
  assert.equal(await referee.text("#key h3"), "S2 Half a Thought");
  await referee.press("Undo");
  assert.equal(referee.link, known.code, "it was one change");
});

test("if the engine crashes, another takes over the same cliff, rules and request", async () => {
  const referee = await visit(`${site}?rules=5e#${known.code}`);
  // Drawing needs the whole engine.
  await referee.tab("draw");
  await referee.tab("key");
  const engine = referee.page.workers().find((worker) => worker.url().endsWith("engine.js"));
  await engine?.evaluate(() => {
    TextDecoder.prototype.decode = () => {
      throw new WebAssembly.RuntimeError("out of bounds");
    };
  });
  await referee.press("Reroll the name");
  assert.ok(engine && !referee.page.workers().includes(engine));
  assert.match(await referee.text("#key .title"), /DC \d/);
  assert.equal(String(await referee.download("cliff.json")), cragsmith("reroll", known.code, "name", "--json"));
});
