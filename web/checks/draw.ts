// Drawing on a cliff, and on a blank wall.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cragsmith, PHONE, type Referee } from "./browser";
import { known, site, visit } from "./rig";

interface Point {
  x: number;
  y: number;
}

const stance = (referee: Referee, id: string) => referee.aim(referee.page.locator(`#pane a[href="#${id}"] circle`));

/** `meanwhile` looks at the page before the finger lifts. */
async function drag(referee: Referee, from: Point, to: Point, meanwhile?: () => Promise<void>): Promise<void> {
  const screen = await referee.page.context().newCDPSession(referee.page);
  const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
  for (const at of [middle, to])
    await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [at] });
  await meanwhile?.();
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await referee.settled();
}

test("a finger moves a stance, and undo, the link and the file all have it", async () => {
  const referee = await visit(undefined, PHONE);
  await referee.tab("draw");
  const [from, neighbour] = [await stance(referee, "S2"), await stance(referee, "S1")];
  const to = { x: neighbour.x + 14, y: neighbour.y - 14 };
  await drag(referee, from, to, () => referee.page.locator(".pencil text").first().waitFor());
  const now = await stance(referee, "S2");
  assert.ok(Math.hypot(now.x - to.x, now.y - to.y) < 3);
  assert.match(await referee.text("#draw .gaps"), /S[12] to S[12] is \d m/, "crowding is shown, and allowed");

  const drawn = await referee.file();
  assert.equal(drawn.stances[1]?.text, known.stances[1]?.text);
  assert.deepEqual(JSON.parse(cragsmith("open", referee.page.url(), "--json")), drawn);
  await referee.press("Undo");
  assert.equal(referee.link, known.code);
});

test("a pitch's feature is changed, and a stance is removed with its pitches", async () => {
  const referee = await visit();
  await referee.tab("draw");
  await referee.tap("P3", "rect");
  await referee.choose("Feature", "chimney");
  await referee.tap("S2");
  await referee.press("Remove");
  const { stances, pitches } = await referee.file();
  assert.equal(stances.length, known.stances.length - 1);
  assert.ok(pitches.length < known.pitches.length - 1);
  await referee.press("Undo");
  await referee.tap("P3", "rect");
  assert.match(await referee.text("#key .entry"), /chimney/i);
});

test("a line is drawn up a blank wall, and the rest is stocked round it", async () => {
  const referee = await visit(site, PHONE);
  const { page } = referee;
  await referee.tab("options");
  await referee.choose("Shape", "wall");
  await page.getByRole("textbox", { name: "Seed" }).fill("3");
  await referee.tab("draw");
  await referee.press("Blank wall");
  assert.equal(await page.locator("#pane a circle").count(), 0);
  const sheet = (await page.locator(".sheet").boundingBox()) ?? assert.fail("no sheet");
  const at = (across: number, down: number) => ({
    x: sheet.x + across * sheet.width,
    y: sheet.y + down * sheet.height,
  });
  await drag(referee, at(0.5, 0.9), at(0.45, 0.66));
  await drag(referee, await stance(referee, "S1"), at(0.55, 0.5));
  await drag(referee, await stance(referee, "S2"), at(0.5, 0.1));
  const drawn = await referee.file();
  assert.deepEqual(
    drawn.pitches.map(({ from }) => from),
    ["ground", "S1", "S2"],
  );
  await referee.tab("draw");
  await referee.press("Stock it");
  const stocked = await referee.file();
  assert.ok(stocked.stances.length >= 2 && stocked.stances.every(({ name, text }) => name && text));
  await referee.tab("table");
  await referee.press("Start the climb");
  assert.equal(await referee.text("[role=alert]"), "");
});
