// How soon a cliff is on screen, and how much is fetched first.

import { readFileSync } from "node:fs";
import { cpus, loadavg } from "node:os";
import { gzipSync } from "node:zlib";
import { DESKTOP, launch, PHONE, Referee } from "./browser";
import { serve } from "./server";

const [VISITS, ROLLS] = [5, 8];

/** The time of the first frame after the page next paints a picture. Runs in the page. */
function nextPicture(): Promise<number> {
  return new Promise((resolve) => {
    const wait = () => {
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

const [{ site, stop }, browser] = await Promise.all([serve(), launch()]);
const fetched = new Set<string>();
console.log(`${cpus().length} cores, load ${loadavg()[0]?.toFixed(1)}`);
for (const [name, screen] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  const [firsts, nexts]: [number[], number[]] = [[], []];
  for (let visit = 0; visit < VISITS; visit++) {
    const profile = await browser.newContext(screen);
    const referee = new Referee(await profile.newPage());
    const { page } = referee;
    page.on("request", (request) => fetched.add(new URL(request.url()).pathname.slice(1) || "index.html"));
    await page.goto(site, { waitUntil: "commit" });
    firsts.push(await page.evaluate(nextPicture));
    for (let roll = 0; roll < ROLLS; roll++) {
      await referee.settled();
      const pressed = await page.evaluate(() => (document.getElementById("roll")?.click(), performance.now()));
      nexts.push((await page.evaluate(nextPicture)) - pressed);
    }
    await profile.close();
  }
  report(`first cliff, ${name}`, firsts, 1000, "ms");
  report(`next cliff, ${name}`, nexts, 250, "ms");
}
const bytes = [...fetched].reduce((sum, file) => sum + gzipSync(readFileSync(`dist/${file}`)).length, 0);
report(`${fetched.size} files, gzipped`, [bytes / 1000], 3000, "kB");
await Promise.all([browser.close(), stop()]);
