// The main jobs, in Firefox and in WebKit. Run from web/, with a display.

import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { type CliffFile, cragsmith } from "../browser";
import { serve } from "../server";
import { type Driver, firefox, until, webkit } from "./drivers";

const OLD_CODE = "1VQM-5PMQ-97E7";
/** Longer than a double tap. */
const PAUSE_MS = 400;

type Point = [x: number, y: number];

class Referee {
  constructor(readonly driver: Driver) {}

  /** `job` runs in the page, so it can use nothing but its inputs. */
  run<Inputs extends unknown[], T>(job: (...inputs: Inputs) => T, ...args: Inputs): Promise<T> {
    return this.driver.send("ExecuteScript", { script: `return (${String(job)})(...arguments)`, args }) as Promise<T>;
  }

  async settled(): Promise<void> {
    await sleep(PAUSE_MS);
    await until("the page", () => this.run(() => document.getElementById("desk")?.ariaBusy === "false"));
    assert.equal(await this.text("[role=alert]"), "");
  }

  async open(url: string): Promise<void> {
    await this.driver.send("Navigate", { url });
    await this.settled();
  }

  text(selector: string): Promise<string> {
    const read = (selector: string) => Array.from(document.querySelectorAll(selector), (it) => it.textContent).join();
    return this.run(read, selector);
  }

  /** The middle of the first match on show that holds these words. */
  find(selector: string, words = ""): Promise<Point> {
    const middle = (selector: string, words: string): Point | undefined => {
      const found = [...document.querySelectorAll(selector)].find(
        (it) => it.getClientRects().length && (it.ariaLabel ?? it.textContent).includes(words),
      );
      if (found?.closest(".panel")) found.scrollIntoView({ block: "center" });
      const box = found?.getBoundingClientRect();
      return box && [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
    };
    return until(`${selector} ${words}`, () => this.run(middle, selector, words));
  }

  /** Presses the mouse at the first point, and lets go at the last. */
  async stroke(...points: Point[]): Promise<void> {
    const [first, ...rest] = points.map(([x, y]) => ({ type: "pointerMove", x, y, duration: 20 }));
    const actions = [first, { type: "pointerDown", button: 0 }, ...rest, { type: "pointerUp", button: 0 }];
    await this.driver.send("PerformActions", { actions: [{ type: "pointer", id: "mouse", actions }] });
    await this.settled();
  }

  async press(words: string, selector = "button"): Promise<void> {
    await this.stroke(await this.find(selector, words));
  }

  async type(text: string): Promise<void> {
    const actions = text.split("").flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value })));
    await this.driver.send("PerformActions", { actions: [{ type: "key", id: "keys", actions }] });
  }
}

for (const [name, launch] of Object.entries({ Firefox: firefox, WebKit: webkit })) {
  test(`${name} rolls, edits, draws, downloads, climbs, and keeps it all through a restart`, async (t) => {
    const folder = resolve(`target/${name}`);
    const downloads = `${folder}/downloads`;
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(downloads, { recursive: true });
    const host = await serve();
    t.after(host.stop);
    let referee = new Referee(await launch(`${folder}/profile`, downloads));
    t.after(async () => {
      const screen = (await referee.driver.send("TakeScreenshot", { full: false }).catch(String)) as string;
      writeFileSync(`${folder}/last.png`, screen, "base64");
      await referee.driver.quit();
    });
    const download = async (sheet: string, ending: RegExp) => {
      await referee.press(sheet, ".sheet-file");
      return until(sheet, () => {
        const file = readdirSync(downloads).find((file) => file.endsWith(sheet)) ?? "";
        const text = readFileSync(`${downloads}/${file}`, "utf8");
        return ending.test(text.slice(-20)) ? text : undefined;
      });
    };

    await referee.open(host.site);
    assert.ok(await referee.run(() => document.getElementById("too-old")?.hidden));
    const first = await referee.text("#key h1");
    await referee.press("New cliff");
    assert.notEqual(await referee.text("#key h1"), first);
    await referee.press("Files");
    const link = await referee.run(() => location.hash.slice(1));
    assert.equal(await download("cliff.json", /^}\n$/m), cragsmith("open", link, "--json"));
    assert.match(await download("cliff.pdf", /%%EOF/), /^%PDF/);

    await referee.open(`${host.site}#${OLD_CODE}`);
    const old = JSON.parse(cragsmith("open", OLD_CODE, "--json")) as CliffFile;
    const stance = () => referee.find('#pane a[href="#S2"] circle');
    await referee.stroke(await stance());
    assert.equal(await referee.text("#key h3"), `S2 ${old.stances[1]?.name}`);
    await referee.press("Edit S2");
    await referee.type("Zzz");
    await referee.press("Save");
    assert.match(await referee.text("#key h3"), /Zzz/);

    await referee.press("Draw");
    const [x, y] = await stance();
    await referee.stroke([x, y], [x + 10, y], [x + 20, y]);
    const [moved] = await stance();
    assert.ok(Math.abs(moved - x - 20) < 4, `S2 went from ${x} to ${moved}`);

    await referee.press("Table");
    await referee.press("Start the climb");
    const [own] = (await referee.driver.send("GetWindowHandles")) as string[];
    await referee.press("Players' window");
    const windows = async () => (await referee.driver.send("GetWindowHandles")) as string[];
    const handle = await until("the players' window", async () => (await windows()).find((other) => other !== own));
    await referee.driver.send("SwitchToWindow", { handle });
    await until("the players' picture", () => referee.run((name) => document.title === name, old.name));
    assert.ok(await referee.text("#account li"));
    await referee.driver.send("SwitchToWindow", { handle: own });

    await referee.driver.quit();
    referee = new Referee(await launch(`${folder}/profile`, downloads));
    await referee.open(host.site);
    await referee.find("#table .now");
    await referee.press("Key");
    await referee.stroke(await stance());
    assert.match(await referee.text("#key h3"), /Zzz/);
  });
}
