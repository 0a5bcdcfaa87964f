// How soon a cliff is on screen, and how much is fetched first.

import { existsSync } from "node:fs";
import { cpus, loadavg } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { DESKTOP, launch, PHONE, Referee } from "./browser";
import { serve } from "./server";

const [VISITS, ROLLS, DRAGS] = [5, 8, 4];
/** In bits a second. */
const SLOW_LINE = 10e6;
const SLOWDOWN = 4;
const RUNNING_MS = 8;
const [MOST_DRAG_MS, MOST_WAIT_MS] = [3000, 60_000];

/** The time of the first frame after the page next paints a picture. Runs in the page. */
function nextPicture(mostMs: number): Promise<number> {
  return new Promise((resolve, reject) => {
    const giveUp = performance.now() + mostMs;
    const wait = () => {
      if (performance.now() > giveUp) {
        reject(new Error("no picture came"));
        return;
      }
      if (!performance.getEntriesByName("painted").length) return void requestAnimationFrame(wait);
      performance.clearMarks();
      setTimeout(() => resolve(performance.now()));
    };
    requestAnimationFrame(wait);
  });
}

function report(what: string, all: number[], target: number, unit: string): void {
  all.sort((a, b) => a - b);
  const [median = NaN, worst = NaN] = [all[all.length >> 1], all.at(-1)];
  const figures = `median ${median.toFixed(0)} ${unit}, worst ${worst.toFixed(0)} of ${all.length}`;
  console.log(
    `${what.padEnd(30)}${figures.padEnd(40)}target ${target} ${unit}: ${median <= target ? "met" : "MISSED"}`,
  );
}

/** Lets the browser's pages run a quarter of the time, until told to stop. Its own throttle would miss the workers. */
async function slowDown(): Promise<() => Promise<void>> {
  const tools = await browser.newBrowserCDPSession();
  const { processInfo } = await tools.send("SystemInfo.getProcessInfo");
  const pages = processInfo.filter(({ type }) => type === "renderer");
  const done = new AbortController();
  const signal = async (name: NodeJS.Signals, ms: number) => {
    for (const { id } of pages) if (existsSync(`/proc/${id}`)) process.kill(id, name);
    await sleep(ms);
  };
  const pacing = (async () => {
    while (!done.signal.aborted) {
      await signal("SIGSTOP", (SLOWDOWN - 1) * RUNNING_MS);
      await signal("SIGCONT", RUNNING_MS);
    }
  })();
  return () => (done.abort(), pacing);
}

/** A first visit by a slow phone. With no service worker, it fetches only what the first cliff needs. */
async function slowVisit(): Promise<{ ms: number; kB: number }> {
  const profile = await browser.newContext({ ...PHONE, serviceWorkers: "block" });
  const referee = new Referee(await profile.newPage());
  // The site's own process has to be there to be slowed.
  await referee.page.goto(`${host.site}icon.svg`);
  const speedUp = await slowDown();
  host.sent = 0;
  await referee.page.goto(host.site, { waitUntil: "commit" });
  const ms = await referee.page.evaluate(nextPicture, MOST_WAIT_MS).finally(speedUp);
  await referee.settled();
  await profile.close();
  return { ms, kB: host.sent / 1000 };
}

/** From letting go of a stance to the picture that has it in its new place. A refused move has no time. */
async function dragStance(referee: Referee, id: string): Promise<number[]> {
  const { page } = referee;
  await referee.settled();
  const { x, y } = await referee.aim(page.locator(`#pane a[href="#${id}"] circle`));
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 12, y - 12, { steps: 3 });
  await page.evaluate(() => addEventListener("pointerup", () => performance.measure("dropped"), { once: true }));
  await page.mouse.up();
  const shown = await page.evaluate(nextPicture, MOST_DRAG_MS).catch(() => undefined);
  const dropped = await page.evaluate(() => performance.getEntriesByName("dropped").at(-1)?.duration ?? NaN);
  return shown === undefined ? [] : [shown - dropped];
}

const [host, browser] = await Promise.all([serve(), launch()]);
console.log(`${cpus().length} cores, load ${loadavg()[0]?.toFixed(1)}`);
for (const [name, screen] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  const [firsts, nexts, drags]: [number[], number[], number[]] = [[], [], []];
  for (let visit = 0; visit < VISITS; visit++) {
    const profile = await browser.newContext(screen);
    const referee = new Referee(await profile.newPage());
    const { page } = referee;
    await page.goto(host.site, { waitUntil: "commit" });
    firsts.push(await page.evaluate(nextPicture, MOST_WAIT_MS));
    for (let roll = 0; roll < ROLLS; roll++) {
      await referee.settled();
      const pressed = await page.evaluate(() => (document.getElementById("roll")?.click(), performance.now()));
      nexts.push((await page.evaluate(nextPicture, MOST_WAIT_MS)) - pressed);
    }
    await referee.tab("draw");
    for (let drag = 1; drag <= DRAGS; drag++) drags.push(...(await dragStance(referee, `S${drag}`)));
    await profile.close();
  }
  report(`first cliff, ${name}`, firsts, 1000, "ms");
  report(`next cliff, ${name}`, nexts, 150, "ms");
  report(`dragged stance, ${name}`, drags, 100, "ms");
}

host.bitsPerSecond = SLOW_LINE;
const slow = [];
for (let visit = 0; visit < VISITS; visit++) slow.push(await slowVisit());
const [times, weights] = [slow.map(({ ms }) => ms), slow.map(({ kB }) => kB)];
report("first cliff, slow phone", times, 4000, "ms");
report("fetched first, gzipped", weights, 1500, "kB");
await Promise.all([browser.close(), host.stop()]);
