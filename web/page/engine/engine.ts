// The library, off the main thread.

import load, {
  check_size,
  Desk,
  is_mountain,
  read_rules,
  roster,
  sort,
  table_text,
} from "../../target/bindings/cragsmith_wasm";
import { firstCallsOn, json, parse, serve } from "./calls";
import type * as Shape from "./shapes";

/** A hex-crawl map and how to read it. With no bytes, one is rolled. */
export interface MapFile {
  name: string;
  bytes?: Uint8Array;
  reading: Shape.Reading;
  pins: Shape.Pins;
}

function callsOn(desk: Desk) {
  return {
    ...firstCallsOn(desk),
    useTables: (files: Shape.TableFiles) => parse(desk.use_tables(json(files))) as Shape.OwnTables,
    checkSize: check_size,
    tableText: table_text,
    isMountain: is_mountain,
    sort: (bytes: Uint8Array) => parse(sort(bytes)) as Shape.Sort,

    openFile: (bytes: Uint8Array) => parse(desk.open_file(bytes)) as Shape.Cliff,
    openHex: (hex: string) => parse(desk.open_hex(hex)) as Shape.Cliff,
    reroll: (part: string) => parse(desk.reroll(part)) as Shape.Cliff,
    edit: (id: string, changes: Shape.Change[], shown: Shape.Presentation) =>
      parse(desk.edit(id, json(changes), json(shown))) as Shape.Cliff,
    blankWall: (pins: Shape.Pins) => parse(desk.blank_wall(json(pins))) as Shape.Cliff,
    draw: (stroke: Shape.Stroke) => parse(desk.draw(json(stroke))) as Shape.Stroked,
    openRange: ({ name, bytes, reading, pins }: MapFile) =>
      parse(desk.open_range(name, bytes, json(reading), json(pins))) as Shape.Range,

    drawing: () => parse(desk.drawing()) as Shape.Drawing,
    mountain: (hex: string) => desk.mountain(hex) as [hex: string, seed: string],
    form: (id: string) => parse(desk.form(id)) as Shape.Box[],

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

serve(load({ module_or_path: new URL("cragsmith.wasm", location.href) }).then(() => callsOn(Desk.empty())));
