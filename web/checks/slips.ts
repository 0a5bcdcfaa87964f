// Slips of the thumb, and quick fingers.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Locator } from "playwright-core";
import type { Referee } from "./browser";
import { visit } from "./rig";

async function climbing(): Promise<Referee> {
  const referee = await visit();
  await referee.tab("table");
  await referee.press("Start the climb");
  return referee;
}

/** The second click comes once the page has answered the first, and bears a time 150 ms after it. */
async function doubleClick(referee: Referee, control: Locator): Promise<void> {
  await control.scrollIntoViewIfNeeded();
  const { x, y } = await referee.aim(control);
  const mouse = await referee.page.context().newCDPSession(referee.page);
  const began = Date.now() / 1000;
  for (const timestamp of [began, began + 0.15]) {
    for (const type of ["mousePressed", "mouseReleased"] as const) {
      await mouse.send("Input.dispatchMouseEvent", { type, x, y, button: "left", clickCount: 1, timestamp });
    }
    await referee.settled();
  }
  await referee.page.waitForTimeout(400);
}

test("a double tap on Climb rolls nothing, and one on a total enters it once", async () => {
  const referee = await climbing();
  await referee.press(referee.page.locator(".way"));
  await doubleClick(referee, referee.button("Climb"));
  const asked = await referee.text(".dice h3");
  assert.match(asked, /Ada/);
  await referee.page.keyboard.press("3");
  assert.equal(await referee.button("Topo").getAttribute("aria-pressed"), "true", "a digit is not a shortcut now");
  await doubleClick(referee, referee.button("7"));
  await referee.press("Undo");
  assert.equal(await referee.text(".dice h3"), asked);
});

test("a box that is tabbed into is typed over, and a click after typing lands", async () => {
  const referee = await climbing();
  const { page } = referee;
  const luck = page.getByLabel("Ada: Luck");
  await page.getByLabel("Ada: Stamina").fill("9");
  await page.keyboard.press("Tab");
  await referee.settled();
  await page.keyboard.type("5");
  assert.equal(await luck.inputValue(), "5");

  const way = page.locator(".way").first();
  await way.scrollIntoViewIfNeeded();
  await way.click({ delay: 400 });
  await page.locator(".checklist").waitFor();
  assert.deepEqual([await page.getByLabel("Ada: Stamina").inputValue(), await luck.inputValue()], ["9", "5"]);
});
