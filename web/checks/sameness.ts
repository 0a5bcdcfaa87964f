// The browser and the command line give the same cliff.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Cliff, Menus, Pins } from "../page/engine/shapes";
import { cragsmith } from "./browser";
import { site, visit } from "./rig";

const SEEDS = 200;

test(`${SEEDS} seeds give the same cliff.json, byte for byte, as the command line`, async () => {
  const { page } = await visit(site);
  const worker = await page.evaluateHandle(() => {
    const main = document.querySelector<HTMLScriptElement>("script[type=module]")?.src;
    return new Worker(new URL("engine.js", main), { type: "module" });
  });
  const call = (...message: [string, unknown[]]) =>
    worker.evaluate(async (worker, message) => {
      worker.postMessage(message);
      return (await new Promise<MessageEvent<{ value: unknown }>>((resolve) => (worker.onmessage = resolve))).data
        .value;
    }, message);
  const menus = (await call("menus", [])) as Menus;

  for (let seed = 0; seed < SEEDS; seed++) {
    // Every other cliff has options, which between them use every word of every menu.
    const pins: Pins = { seed: seed % 7 ? String(seed) : `Arête ${seed}` };
    const names = seed % 2 ? (["rock", "shape", "climate", "theme", "grade", "stocking"] as const) : [];
    names.forEach((name, at) => {
      const words = menus[name] ?? [];
      if ((seed + at) % 3) pins[name] = words[Math.floor(seed / (2 + at)) % words.length] ?? "";
    });
    if (seed % 10 === 4) pins.height = `${100 + 8 * seed}ft`;
    const options = Object.entries(pins).flatMap(([name, value]) => [`--${name}`, value]);
    const rolled = call("roll", [pins]) as Promise<Cliff | undefined>;
    assert.ok((await rolled)?.file === cragsmith("new", ...options, "--json"), options.join(" "));
  }
});
