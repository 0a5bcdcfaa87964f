// The library, off the main thread. Calls are answered in the order that they were made.

import loadPress, { print } from "../../target/bindings/cragsmith_press";
import load, { decode, Desk, other_edition, typical_party, weigh } from "../../target/bindings/cragsmith_wasm";
import type * as Shape from "../engine/shapes";

const json = JSON.stringify;
const parse: (text: string) => unknown = JSON.parse;

function callsOn(desk: Desk) {
  return {
    present: (shown: Shape.Presentation) => desk.present(json(shown)),
    useTables: (files: Shape.TableFiles) => desk.use_tables(json(files)),
    menus: () => parse(desk.menus()) as Shape.Menus,
    otherEdition: other_edition,
    weigh,
    decode,
    sort: (name: string, bytes: Uint8Array) => desk.sort(name, bytes) as Shape.Sort,

    roll: (pins: Shape.Pins) => parse(desk.roll(json(pins))) as Shape.Cliff,
    openLink: (link: string) => parse(desk.open_link(link)) as Shape.Cliff,
    openFile: (bytes: Uint8Array) => parse(desk.open_file(bytes)) as Shape.Cliff,
    openHex: (hex: string) => parse(desk.open_hex(hex)) as Shape.Cliff,
    reroll: (part: string) => parse(desk.reroll(part)) as Shape.Cliff,
    edit: (changes: Shape.Change[]) => parse(desk.edit(json(changes))) as Shape.Cliff,
    openRange: ({ name, bytes, reading, pins }: Shape.MapFile) =>
      parse(desk.open_range(name, bytes, json(reading), json(pins))) as Shape.Range,

    key: () => parse(desk.key()) as Shape.Key,
    form: (id: string) => parse(desk.form(id)) as Shape.Box[],
    async print(file: string, shown: Shape.Presentation & { px?: number }, sheet: string) {
      if (!(await loadPress({ module_or_path: new URL("press.wasm", location.href) }).catch(() => undefined))) return;
      const printed = print(file, json(shown), sheet);
      const answer = { file: new Blob([printed.bytes as Uint8Array<ArrayBuffer>]), notes: printed.notes };
      printed.free();
      return answer;
    },
    paint(layer: Shape.Layer, part: Shape.Part, [width, height]: Shape.Pair) {
      const pixels = desk.paint(json(layer), json(part), width, height).buffer as ArrayBuffer;
      return new ImageData(new Uint8ClampedArray(pixels), width, height);
    },

    typicalParty: (climbers?: number) => parse(typical_party(climbers)) as Shape.Party,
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
    const value = await ((await ready)[name] as (...inputs: unknown[]) => unknown)(...inputs);
    postMessage({ value } satisfies Reply, { transfer: value instanceof ImageData ? [value.data.buffer] : [] });
  } catch (thrown) {
    postMessage((typeof thrown === "string" ? { refusal: thrown } : { crash: String(thrown) }) satisfies Reply);
  }
}

let queue = Promise.resolve();
addEventListener("message", ({ data }: MessageEvent<[keyof Calls, unknown[]]>) => {
  queue = queue.then(() => answer(...data));
});
