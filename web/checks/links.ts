// Rolling, pins, history, links and editions.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cragsmith, type CliffFile } from "./browser";
import { known, site, visit } from "./rig";

test("it opens on a cliff, rolls another, and goes back", async () => {
  const referee = await visit(site);
  const look = async () => [referee.link, await referee.name(), await referee.pixels()];
  const first = await look();
  assert.equal((JSON.parse(cragsmith("open", referee.page.url(), "--json")) as CliffFile).name, first[1]);
  await referee.press("New cliff");
  const second = await look();
  assert.notEqual(second[0], first[0]);
  assert.notEqual(second[2], first[2]);
  await referee.back();
  assert.deepEqual(await look(), first);
  await referee.page.goForward();
  await referee.settled();
  assert.deepEqual(await look(), second);
});

test("pins hold through rolls and reloads, and a bad one is explained", async () => {
  const referee = await visit();
  const { page } = referee;
  await referee.tab("options");
  await referee.press("Pin rock");
  for (const [name, word] of Object.entries({ Shape: "tower", Climate: "desert", Theme: "classic", Difficulty: "2" })) {
    await referee.choose(name, word);
  }
  await page.getByRole("textbox", { name: "Height" }).fill("400ft");
  await referee.press("New cliff");
  await referee.reload();
  await referee.press("New cliff");
  const { rock, shape, climate, theme, base_grade, height_m } = (await referee.file()).environs;
  assert.deepEqual(
    [rock, shape, climate, theme, base_grade, height_m],
    [known.environs["rock"], "tower", "desert", "classic", 2, 122],
  );

  const link = referee.link;
  await referee.tab("options");
  await page.getByRole("textbox", { name: "Height" }).fill("9000");
  await referee.press("New cliff");
  assert.match(await referee.text("[role=alert]"), /1,?500 m/);
  assert.match(await referee.text("#options .fault"), /1,?500 m/);
  assert.equal(referee.link, link);

  await referee.open(`${site}?afresh`);
  assert.equal((await referee.file()).environs["shape"], "tower", "one bad pin spoils no other");
  assert.equal(await referee.text("#pinned"), "6");
});

test("a height is in the chosen units, which follow the rules", async () => {
  const referee = await visit();
  const height = referee.page.getByRole("textbox", { name: "Height" });
  await referee.tab("options");
  await referee.choose("Rules", "5e");
  await height.fill("300");
  await referee.press("New cliff");
  assert.match(await referee.text("#key .title"), /300 ft/);
  await height.fill("50 ft");
  await referee.press("New cliff");
  assert.match(await referee.text("[role=alert]"), /Height.* 65 ft/);
});

test("a pinned seed says why the cliff repeats, and offers to unpin it", async () => {
  const referee = await visit(site);
  await referee.tab("options");
  await referee.press("Pin seed");
  const link = referee.link;
  await referee.press("New cliff");
  assert.equal(referee.link, link);
  await referee.press("Unpin it");
  assert.notEqual(referee.link, link);
});

test("a link carries the sender's rules and units, for that tab alone", async () => {
  const sender = await visit();
  await sender.tab("options");
  await sender.choose("Rules", "5e");
  await sender.tab("files");
  const link = await sender.page.getByLabel("Link to this cliff").inputValue();
  assert.deepEqual(JSON.parse(cragsmith("open", link, "--json")), known);
  const reader = await visit(link);
  await reader.reload();
  assert.match(await reader.text("#key .title"), /\d ft .*DC \d/);
  assert.match(await (await reader.another(`${site}#${known.code}`)).text("#key .title"), /\d m .*Grade \d/);
});

test("Back steps through the entries that were read, and quick Backs spoil no step", async () => {
  const referee = await visit();
  await referee.tap("S2");
  await referee.press(referee.page.locator("#key .entry a"));
  await referee.back();
  assert.match(await referee.text("#key h3"), /^S2 /);

  const links = [referee.link];
  for (let roll = 0; roll < 7; roll++) links.push(await referee.press("New cliff").then(() => referee.link));
  await referee.page.evaluate(async () => {
    for (let back = 0; back < 7; back++) {
      history.back();
      await new Promise((resolve) => addEventListener("popstate", resolve, { once: true }));
    }
  });
  await referee.settled();
  assert.equal(await referee.name(), known.name);
  for (const link of links.slice(1)) {
    await referee.page.goForward();
    await referee.settled();
    assert.equal(referee.link, link);
  }
});

test("Back shows a cliff as it now is", async () => {
  const referee = await visit();
  await referee.press("New cliff");
  await referee.open(`${site}#${known.code}`);
  await referee.rename("Edited Later");
  await referee.back();
  await referee.back();
  assert.equal(await referee.name(), "Edited Later");
});

test("a bad link gets a message, and the cliff stays", async () => {
  const referee = await visit();
  const typo = known.code.slice(0, -1) + (known.code.endsWith("7") ? "8" : "7");
  for (const [link, message] of Object.entries({
    [typo]: /typo/,
    [`${known.code.charAt(0)}~ABCD`]: /cut short/,
    "0~ABCD": /edition 0/,
  })) {
    await referee.open(`${site}#${link}`);
    assert.match(await referee.text("[role=alert]"), message);
    assert.deepEqual([referee.link, await referee.name()], [known.code, known.name]);
  }
  const newcomer = await visit(`${site}#${typo}`);
  assert.match(await newcomer.text("[role=alert]"), /typo/);
  assert.equal((await newcomer.file()).code, newcomer.link);
});

test("edition 1's module is fetched only for its own cliffs, and a pin rolls as it did", async () => {
  const referee = await visit(site);
  const asked: string[] = [];
  referee.page.context().on("request", (request) => asked.push(request.url()));
  await referee.reload();
  assert.deepEqual(
    asked.filter((address) => address.includes("edition-")),
    [],
  );
  await referee.tab("options");
  await referee.choose("Edition", "1");
  await referee.page.getByRole("textbox", { name: "Seed" }).fill("7");
  await referee.press("New cliff");
  assert.equal(
    String(await referee.download("cliff.json")),
    cragsmith("new", "--edition", "1", "--seed", "7", "--json"),
  );
});
