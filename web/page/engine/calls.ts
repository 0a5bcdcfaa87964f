// What the first engine and the whole one share.

import type { Desk } from "../../target/bindings/cragsmith_first";
import type { Pair } from "../pair";
import { fetching } from "./fetched";
import type * as Shape from "./shapes";

export const json = JSON.stringify;
export const parse: (text: string) => unknown = JSON.parse;

/** Each engine has its own class of desk. */
type FirstDesk = Pick<Desk, keyof Desk>;

export function firstCallsOn(desk: FirstDesk) {
  return {
    present: (shown: Shape.Presentation) => parse(desk.present(json(shown))) as Shape.Presentation,
    menus: () => parse(desk.menus()) as Shape.Menus,
    checkPins: (pins: Shape.Pins) => desk.check_pins(json(pins)),
    roll: (pins: Shape.Pins, recent?: string[]) => parse(desk.roll(json(pins), recent)) as Shape.Cliff,
    openLink: (link: string) => parse(desk.open_link(link)) as Shape.Cliff,
    key: () => parse(desk.key()) as Shape.Key,
    paint: (layer: Shape.Layer, part: Shape.Part, [width, height]: Pair) => {
      const pixels = desk.paint(json(layer), json(part), width, height).buffer as ArrayBuffer;
      return new ImageData(new Uint8ClampedArray(pixels), width, height);
    },
  };
}

/** Only the first engine lacks a call. */
export type Reply = { value: unknown } | { refusal: string } | { crash: string } | { lacks: string };

type Calls = Partial<Record<string, (...inputs: never[]) => unknown>>;

async function answer(ready: Promise<Calls>, name: string, inputs: never[]): Promise<void> {
  try {
    const call = (await ready)[name];
    if (!call) {
      postMessage({ lacks: name } satisfies Reply);
      return;
    }
    const value = await fetching(() => call(...inputs));
    postMessage({ value } satisfies Reply, { transfer: value instanceof ImageData ? [value.data.buffer] : [] });
  } catch (thrown) {
    postMessage((typeof thrown === "string" ? { refusal: thrown } : { crash: String(thrown) }) satisfies Reply);
  }
}

/** Calls are answered in the order that they were made. */
export function serve(ready: Promise<Calls>): void {
  // Loading may fail before the first call comes. Each call reports it.
  let queue: Promise<unknown> = ready.catch(() => undefined);
  addEventListener("message", ({ data }: MessageEvent<[string, never[]]>) => {
    queue = queue.then(() => answer(ready, ...data));
  });
}
