// Table mode and the players' window.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { cragsmith, PHONE, type Referee } from "./browser";
import { known, site, visit } from "./rig";

const MOST_STEPS = 400;

async function start(referee: Referee): Promise<void> {
  await referee.tab("table");
  await referee.press("Start the climb");
}

/** Always takes the highest way up, until the climb is over. */
async function climbOut(referee: Referee): Promise<void> {
  const { page } = referee;
  for (let step = 0; step < MOST_STEPS && !(await page.locator(".ending").count()); step++) {
    const ways = page.locator(".now > .way");
    const wishes = [referee.button("Roll the rest"), referee.button("Climb"), ways.filter({ hasText: /^Up/ }), ways];
    const counts = await Promise.all(wishes.map((wish) => wish.count()));
    await referee.press(wishes[counts.findIndex(Boolean)] ?? assert.fail(await referee.text(".now")));
  }
}

test("a party climbs to the top on a phone", async () => {
  const referee = await visit(undefined, PHONE);
  await referee.tab("table");
  for (const who of [4, 3]) await referee.press(`Remove climber ${who}`);
  await referee.press("Add a climber");
  await referee.page.getByLabel("Climber 1: name").fill("Ysolde");
  for (const who of [1, 2, 3]) {
    for (const [trait, score] of Object.entries({ Skill: "30", Stamina: "900", Luck: "90" })) {
      await referee.page.getByLabel(`Climber ${who}: ${trait}`).fill(score);
    }
  }
  await start(referee);
  await climbOut(referee);
  assert.match(await referee.text(".ending"), /summit/);
  assert.match(await referee.text("details .log"), /Ysolde sets off[^]*Encounter check/);
  assert.doesNotMatch(await referee.text("#table"), /undefined|null|NaN/);
});

test("a party goes down a chasm on its ropes, and comes back", async () => {
  const { code } = JSON.parse(cragsmith("new", "--seed", "1", "--shape", "chasm", "--json")) as { code: string };
  const referee = await visit(`${site}#${code}`);
  const { page } = referee;
  await referee.tab("table");
  for (const who of [1, 2, 3, 4]) {
    for (const [trait, score] of Object.entries({ Skill: "30", Stamina: "900", Luck: "90" })) {
      await page.getByLabel(`Climber ${who}: ${trait}`).fill(score);
    }
  }
  await start(referee);
  const downward = page.locator(".now > .way").filter({ hasText: /^Down/ });
  const wishes = [
    referee.button("Roll the rest"),
    referee.button("Abseil, and leave it fixed"),
    referee.button("Climb"),
    downward,
  ];
  for (let step = 0; step < MOST_STEPS; step++) {
    const counts = await Promise.all(wishes.map((wish) => wish.count()));
    const wish = wishes[counts.findIndex(Boolean)];
    if (!wish) break;
    await referee.press(wish);
  }
  assert.equal(await page.locator(".ending").count(), 0, "the bottom is only halfway");
  await climbOut(referee);
  assert.match(await referee.text(".ending"), /Down and back/);
  assert.match(await referee.text("details .log"), /ties off a rope/);
});

test("the checklist, real dice, a fall, undo and a reload", async () => {
  const referee = await visit();
  const { page } = referee;
  await start(referee);
  await referee.tap(known.pitches.find(({ from }) => from === "ground")?.id ?? "", "rect");
  const grade = async () => Number(/\d+/.exec(await referee.text(".odds"))?.[0]);
  const easy = await grade();
  const yeses = page.locator(".checklist input:checked");
  assert.ok((await yeses.count()) >= 6, "it is answered already");
  for (let no = 0; no < 4; no++) await referee.press(yeses);
  assert.equal(await grade(), easy + 4);

  await referee.press("Climb");
  const asked = await referee.text(".now");
  await referee.press("2");
  await referee.press("12");
  assert.match(await referee.text(".news"), /Ada rolls 2[^]*Ada falls!/);
  const fallen = await referee.text("#table");
  await referee.reload();
  assert.equal(await referee.text("#table"), fallen);
  await referee.press("Undo");
  await referee.press("Undo");
  assert.equal(await referee.text(".now"), asked);
});

test("the referee corrects a score, and the state answers the checklist", async () => {
  const referee = await visit();
  await start(referee);
  await referee.page.getByLabel("Ada: Stamina").fill("3");
  await referee.page.keyboard.press("Enter");
  await referee.settled();
  await referee.press(referee.page.locator(".way"));
  assert.match(await referee.text(".checklist .tick:has(input:not(:checked))"), /Stamina/);
});

test("d100 takes a typed total", async () => {
  const referee = await visit();
  await referee.tab("table");
  await referee.choose("Play by", "d100");
  await start(referee);
  await referee.press(referee.page.locator(".way", { hasText: /Class [45]/ }));
  await referee.press("Climb");
  await referee.page.getByRole("spinbutton", { name: "What your dice show" }).fill("17");
  await referee.press("Use");
  assert.match(await referee.text(".news"), /Ada rolls 17/);
});

test("the players' window is drawn by the climb's own light", async () => {
  const brightness = async (byNight: boolean) => {
    const referee = await visit();
    await referee.tab("table");
    await referee.page.getByLabel("Set off by night").setChecked(byNight);
    await referee.press("Start the climb");
    const opening = referee.page.waitForEvent("popup");
    await referee.press("Players' window");
    const players = await opening;
    await players.locator(".sighted li").first().waitFor();
    return players.evaluate(() => {
      const dot = new OffscreenCanvas(1, 1).getContext("2d");
      const canvas = document.querySelector("canvas");
      if (!dot || !canvas) throw new Error("there is no picture");
      dot.imageSmoothingQuality = "high";
      dot.drawImage(canvas, canvas.width / 4, canvas.height / 4, canvas.width / 2, canvas.height / 2, 0, 0, 1, 1);
      return dot.getImageData(0, 0, 1, 1).data[0] ?? 0;
    });
  };
  assert.ok((await brightness(true)) < 0.7 * (await brightness(false)));
});

test("the players' window follows the party, and is sent nothing that they have not seen", async () => {
  const referee = await visit();
  await start(referee);
  const opening = referee.page.waitForEvent("popup");
  await referee.press("Players' window");
  const players = await opening;
  await players.locator(".party-pin").waitFor({ state: "attached" });
  await players.locator(".sighted li").first().waitFor();
  const sent = await players.evaluateHandle(() => {
    const all: string[] = [];
    new BroadcastChannel(`cragsmith ${location.hash.slice(1)}`).onmessage = ({ data }) =>
      all.push(JSON.stringify(data));
    return all;
  });

  await referee.reload();
  await referee.press(referee.page.locator(".way"));
  await referee.press("Climb");
  while (await referee.button("2").or(referee.button("1")).count()) {
    const isPitch = (await referee.text(".dice h3")).includes("resists");
    await referee.press(isPitch ? referee.button("2") : referee.page.locator(".total").last());
  }
  const reached = await referee.text(".now h3 a");
  assert.ok(
    known.stances.some(({ name }) => reached.includes(name)),
    reached,
  );
  const name = reached.replace(/ \(S\d+\)$/, "");
  await players.getByRole("heading", { name }).waitFor();

  const all = (await sent.jsonValue()).join() + (await players.content()) + players.url();
  assert.ok(all.includes(name));
  assert.doesNotMatch(all, /Grade \d|\d Grade|Encounter check|"secret"|\([SP]\d+\)/);
  const words = (prose = "") => prose.split(/\{.*?\}|["']/).filter((run) => run.length > 24);
  const unseen = known.stances.filter(({ name }) => !reached.includes(name)).flatMap(({ text }) => words(text));
  const secrets = known.stances.flatMap(({ secret }) => words(secret));
  assert.ok(unseen.length && secrets.length);
  for (const hidden of [known.code, ...unseen, ...secrets]) assert.ok(!all.includes(hidden), hidden);

  await referee.press("End the climb");
  await players.getByRole("heading", { name: "The players' window" }).waitFor();
  assert.ok(!(await players.content()).includes(name));
});

for (const [rules, score, rating] of [
  ["5e", "Athletics", /DC \d+/],
  ["ose", "Thief level", /\([−+]\d+%\)/],
] as const) {
  test(`${rules} has its own sheet, and plays in its own words`, async () => {
    const referee = await visit();
    await referee.tab("table");
    await referee.choose("Play by", rules);
    await referee.page.getByLabel(`Climber 1: ${score}`).fill("9");
    await referee.settled();
    await referee.reload();
    assert.equal(await referee.page.getByLabel(`Climber 1: ${score}`).inputValue(), "9");
    await start(referee);
    await referee.press(referee.page.locator(".way"));
    assert.match(await referee.text(".odds"), rating);
    await referee.press("Climb");
    assert.doesNotMatch(await referee.text("#table"), /Stamina|Grade|undefined|null|NaN/);
  });
}

test("a referee's own rules are loaded, played and kept", async () => {
  const referee = await visit();
  await referee.tab("table");
  const buffer = readFileSync("../examples/roll-under.toml");
  await referee.page.getByLabel("A rules file").setInputFiles({ name: "mine.toml", mimeType: "text/plain", buffer });
  await referee.page.getByLabel("Climber 1: Grip").waitFor();
  await start(referee);
  await referee.reload();
  assert.match(await referee.text("#table"), /Grip [−+]\d[^]*Vigour/);
  assert.doesNotMatch(referee.page.url(), /object/);
});

test("the referee moves the clock and the party, eases an attempt and revives a climber", async () => {
  const referee = await visit();
  const { page } = referee;
  await start(referee);
  await referee.press(page.locator("summary", { hasText: "Move the clock" }));
  const before = await referee.text(".hour > b");
  await page.getByLabel("Minutes, on or back").fill("7");
  await referee.press("Move the clock");
  assert.equal((await referee.text(".hour > b")).slice(0, -1), before.slice(0, -1));
  assert.match(await referee.text(".hour > b"), /7$/);

  await referee.choose("Put the party at", "0");
  assert.match(await referee.text(".now h3 a"), /\(S1\)/);
  await page.getByLabel("Bram: Stamina").fill("-1");
  await page.keyboard.press("Enter");
  await referee.press("Revive Bram");
  assert.equal(await page.getByLabel("Bram: Stamina").inputValue(), "1");

  await referee.press(page.locator(".now > .way"));
  const grade = async () => Number(/\d+/.exec(await referee.text(".odds"))?.[0]);
  const plain = await grade();
  await referee.press("One Grade easier");
  assert.equal(await grade(), plain - 1);

  await referee.choose("Put the party at", "0");
  assert.match(await referee.text(".ending"), /Back on the ground/);
});
