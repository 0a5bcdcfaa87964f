// Rolls, draws and plays mountains. Each request comes with a port for its answer.

import load, { MountainDesk } from "../../target/bindings/cragsmith_press";
import type * as Shape from "../../target/bindings/mountain-shapes";
import { fetching } from "../engine/fetched";
import type { Presentation, TableFiles } from "../engine/shapes";

const UNFETCHED = "The part of the page that makes mountains could not be fetched. Go online, and try again.";

const json = JSON.stringify;
const parse: (text: string) => unknown = JSON.parse;

/** The Rust fills in whatever this leaves out. `crux` is the engine's own state. */
export type Order = Partial<Shape.Order> & { crux?: unknown };

function callsOn(desk: MountainDesk) {
  return {
    menus: () => parse(desk.menus()) as Shape.PeakMenus,
    present: (shown: Presentation) => desk.present(json(shown)),
    useTables: (files: TableFiles) => desk.use_tables(json(files)),
    roll: (recipe: Partial<Shape.MountainRecipe>, recent?: string[]) =>
      parse(desk.roll(json(recipe), recent)) as Shape.Peak,
    open: (bytes: Uint8Array) => parse(desk.open(bytes)) as Shape.Peak,
    reroll: (part: string) => parse(desk.reroll(part)) as Shape.Peak,
    print: (sheet: string) => new Blob([desk.print(sheet) as Uint8Array<ArrayBuffer>]),
    day: (muster: Shape.Muster, trek: Shape.Trek | null, orders: Order[], draft: Order, seed: number) =>
      parse(desk.day(json(muster), json(trek), json(orders), json(draft), seed)) as Shape.Day,
    crux: (muster: Shape.Muster, trek: Shape.Trek, order: Order) =>
      parse(desk.crux(json(muster), json(trek), json(order))) as Shape.Crux,
  };
}

export type Calls = ReturnType<typeof callsOn>;
export type Reply = { value: unknown } | { refusal: string };

let calls: Calls | undefined;

async function answer([name, inputs]: [keyof Calls, unknown[]]): Promise<Reply> {
  const isLoaded = await load({ module_or_path: new URL("press.wasm", location.href) }).catch(() => false);
  if (!isLoaded) return { refusal: UNFETCHED };
  const call = (calls ??= callsOn(MountainDesk.empty()))[name] as (...inputs: unknown[]) => unknown;
  try {
    return { value: await fetching(() => call(...inputs)) };
  } catch (thrown) {
    return { refusal: String(thrown) };
  }
}

addEventListener("message", ({ data, ports }: MessageEvent<[keyof Calls, unknown[]]>) => {
  void answer(data).then((reply) => ports[0]?.postMessage(reply));
});
