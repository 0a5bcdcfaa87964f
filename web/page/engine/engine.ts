// The library, off the main thread. Calls are answered in the order that they were made.

import load, {
  check_size,
  Desk,
  is_mountain,
  read_rules,
  roster,
  sort,
  table_text,
} from "../../target/bindings/cragsmith_wasm";
import type { Pair } from "../pair";
import type * as Shape from "./shapes";
import { withEditions } from "./editions";

/** A hex-crawl map and how to read it. With no bytes, one is rolled. */
export interface MapFile {
  name: string;
  bytes?: Uint8Array;
  reading: Shape.Reading;
  pins: Shape.Pins;
}

const json = JSON.stringify;
const parse: (text: string) => unknown = JSON.parse;

function callsOn(desk: Desk) {
  return {
    present: (shown: Shape.Presentation) => parse(desk.present(json(shown))) as Shape.Presentation,
    useTables: (files: Shape.TableFiles) => parse(desk.use_tables(json(files))) as Shape.OwnTables,
    menus: () => parse(desk.menus()) as Shape.Menus,
    checkPins: (pins: Shape.Pins) => desk.check_pins(json(pins)),
    checkSize: check_size,
    tableText: table_text,
    isMountain: is_mountain,
    sort: (bytes: Uint8Array) => parse(sort(bytes)) as Shape.Sort,

    roll: (pins: Shape.Pins, recent?: string[]) => parse(desk.roll(json(pins), recent)) as Shape.Cliff,
    openLink: (link: string) => parse(desk.open_link(link)) as Shape.Cliff,
    openFile: (bytes: Uint8Array) => parse(desk.open_file(bytes)) as Shape.Cliff,
    openHex: (hex: string) => parse(desk.open_hex(hex)) as Shape.Cliff,
    reroll: (part: string) => parse(desk.reroll(part)) as Shape.Cliff,
    edit: (id: string, changes: Shape.Change[], shown: Shape.Presentation) =>
      parse(desk.edit(id, json(changes), json(shown))) as Shape.Cliff,
    blankWall: (pins: Shape.Pins) => parse(desk.blank_wall(json(pins))) as Shape.Cliff,
    draw: (stroke: Shape.Stroke) => parse(desk.draw(json(stroke))) as Shape.Stroked,
    openRange: ({ name, bytes, reading, pins }: MapFile) =>
      parse(desk.open_range(name, bytes, json(reading), json(pins))) as Shape.Range,

    key: () => parse(desk.key()) as Shape.Key,
    drawing: () => parse(desk.drawing()) as Shape.Drawing,
    mountain: (hex: string) => desk.mountain(hex) as [hex: string, seed: string],
    form: (id: string) => parse(desk.form(id)) as Shape.Box[],
    paint: (layer: Shape.Layer, part: Shape.Part, [width, height]: Pair) => {
      const pixels = desk.paint(json(layer), json(part), width, height).buffer as ArrayBuffer;
      return new ImageData(new Uint8ClampedArray(pixels), width, height);
    },

    readRules: (bytes: Uint8Array) => parse(read_rules(bytes)) as Shape.Rules,
    roster: (rules: Shape.Rules, climbers?: number) => parse(roster(json(rules), climbers)) as Shape.Roster,
    sighted: (setup: Shape.Setup, climb: string, log: Shape.Line[]) =>
      parse(desk.sighted(json(setup), climb, json(log))) as Shape.Sighted,
    startClimb: (setup: Shape.Setup, seed: number) => parse(desk.start_climb(json(setup), seed)) as Shape.Turn,
    act: (setup: Shape.Setup, climb: string, action: Shape.Action | null, rollOn: boolean) =>
      parse(desk.act(json(setup), climb, json(action), rollOn)) as Shape.Turn,
  };
}

export type Calls = ReturnType<typeof callsOn>;
export type Reply = { value: unknown } | { refusal: string } | { crash: string };

const ready = load({ module_or_path: new URL("cragsmith.wasm", location.href) }).then(() => callsOn(Desk.empty()));

async function answer(name: keyof Calls, inputs: unknown[]): Promise<void> {
  try {
    const call = (await ready)[name] as (...inputs: unknown[]) => unknown;
    const value = await withEditions(() => call(...inputs));
    postMessage({ value } satisfies Reply, { transfer: value instanceof ImageData ? [value.data.buffer] : [] });
  } catch (thrown) {
    postMessage((typeof thrown === "string" ? { refusal: thrown } : { crash: String(thrown) }) satisfies Reply);
  }
}

let queue = Promise.resolve();
addEventListener("message", ({ data }: MessageEvent<[keyof Calls, unknown[]]>) => {
  queue = queue.then(() => answer(...data));
});
