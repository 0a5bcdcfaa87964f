// One hand, a keyboard or a screen reader.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, type Referee } from "./browser";
import { known, site, visit } from "./rig";

const CONTROLS = ["button", "link", "textbox", "combobox", "spinbutton", "checkbox"];

async function audit({ page }: Referee, screen: string): Promise<void> {
  const { nodes } = await (await page.context().newCDPSession(page)).send("Accessibility.getFullAXTree");
  const controls = nodes.filter(({ role, ignored }) => !ignored && CONTROLS.includes(String(role?.value)));
  assert.ok(controls.length > 10, screen);
  assert.deepEqual(
    controls.filter(({ name }) => !name?.value),
    [],
    `${screen}: controls with no name`,
  );
  const faults = await page.evaluate(() => {
    const shown = [
      ...document.querySelectorAll("#bar button, #stage button, .panel :is(button, input, select, table)"),
    ];
    const isAmiss = (element: Element) => {
      const { left, right, width, height } = element.getBoundingClientRect();
      return left < 0 || right > innerWidth || (element.matches("button") && Math.min(width, height) < 30);
    };
    return shown
      .filter((element) => element.checkVisibility() && isAmiss(element))
      .map(({ outerHTML }) => outerHTML.slice(0, 99));
  });
  assert.deepEqual(faults, [], `${screen}: off the screen, or too small for a thumb`);
}

test("at 390 px every screen fits, and every control has a name", async () => {
  const referee = await visit(undefined, PHONE);
  await audit(referee, "key");
  await referee.tap("S1");
  await referee.press(/^Edit S1/);
  await audit(referee, "editor");
  await referee.press("Cancel");
  for (const tab of ["options", "files", "table"]) {
    await referee.tab(tab);
    await audit(referee, tab);
  }
  for (const control of ["Start the climb", referee.page.locator(".way"), "Climb"]) {
    await referee.press(control);
    await audit(referee, `after ${String(control)}`);
  }
  await referee.tab("files");
  await referee.press("Roll a range");
  await audit(referee, "range");
});

test("the keyboard alone reads the topo, climbs and rolls", async () => {
  const referee = await visit();
  const { page } = referee;
  const type = async (key: string) => page.keyboard.press(key).then(() => referee.settled());
  const tabTo = async (selector: string) => {
    for (let stop = 0; stop < 200; stop++) {
      if (await page.locator(selector).and(page.locator(":focus")).count()) return;
      await page.keyboard.press("Tab");
    }
    assert.fail(`Tab never reaches ${selector}`);
  };
  await tabTo('#pane a[href="#P1"]');
  await type("Enter");
  assert.match(await referee.text("#key :focus h3"), /^P1 /);
  await type("2");
  assert.equal(await referee.button("Hexes").getAttribute("aria-pressed"), "true");

  await tabTo("#tab-table");
  await type("Enter");
  await tabTo(".party .primary");
  // The keyboard is left on the likeliest answer to each question.
  for (let step = 0; step < 3; step++) await type("Enter");
  assert.match(await referee.text("#spoken"), /sets off|walks/);
  await type("Control+z");
  assert.equal(await page.locator(".checklist").count(), 1);
  await type("n");
  assert.notEqual(referee.link, known.code);
});

test("at the opening zoom of a phone, a tap in the middle of any label or stance opens its own entry", async () => {
  const referee = await visit(`${site}#1VQM-5PMQ-97E7`, { ...PHONE, viewport: { width: 390, height: 720 } });
  const targets = referee.page.locator("#pane a :is(rect, circle)");
  const count = await targets.count();
  assert.ok(count > 30);
  for (let nth = 0; nth < count; nth++) {
    await referee.page.keyboard.press("Escape");
    await referee.page.keyboard.press("0");
    await referee.settled();
    const href = await targets.nth(nth).evaluate((shape) => shape.parentElement?.getAttribute("href"));
    const { x, y } = await referee.aim(targets.nth(nth));
    await referee.page.touchscreen.tap(x, y);
    await referee.settled();
    assert.equal(await referee.page.evaluate(() => `#${(history.state as { entry: string }).entry}`), href);
  }
});

test("at 320 px the picture keeps its size under a tall panel, and a change leaves room to read", async () => {
  const referee = await visit(undefined, { ...PHONE, viewport: { width: 320, height: 568 } });
  const size = async (selector: string) =>
    (await referee.page.locator(selector).boundingBox()) ?? assert.fail(selector);
  const [sheet, panel] = [await size(".sheet"), await size("#key")];
  await referee.press("Edit the name");
  assert.deepEqual(await size(".sheet"), sheet);
  await referee.press("New cliff");
  await referee.press("Reroll the name");
  assert.deepEqual(await size("#key"), panel);
  assert.ok((await size("#changes")).y < panel.y);
  for (const tab of ["options", "files", "help"]) {
    await referee.tab(tab);
    await audit(referee, tab);
  }
});
