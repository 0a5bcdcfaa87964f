// The shelf of ranges, and the one that is open. A range keeps its map, seed, options and edition until it is removed.

import { address, type Step } from "./address";
import { Cell } from "./cell";
import { download, h } from "./dom";
import { ask, freshSeed, within } from "./engine/ask";
import type { MapFile } from "./engine/engine";
import type { Pins } from "./engine/shapes";
import { note, warn } from "./notices";
import { forget, freshId, lastSeen, newestFirst, strayWork } from "./shelf";
import { layer, pins, range, turnTo } from "./state";
import { isSame, keep, keepAll, persist, recall, recallAll } from "./store";
import { resume, visit } from "./work";

export interface ShelvedRange {
  id: string;
  map: MapFile;
  title: string;
}

declare module "./store" {
  interface Kept {
    [range: `range ${string}`]: ShelvedRange;
    /** The id of the range that the page opens with. */
    openRange: string;
    /** The one range that edition 1's page kept. */
    map: MapFile;
  }
}

export const ranges = new Cell<ShelvedRange[]>([]);
/** How to read the next map, and no other. */
export const nextReading = new Cell<MapFile["reading"]>({});

let drawn: ShelvedRange | undefined;

/** What the open range was drawn from. */
export function openMapFile(): MapFile | undefined {
  return drawn?.map;
}

async function draw(id: string, map: MapFile): Promise<ShelvedRange> {
  const opened = await ask("openRange", map).catch(within(map.name));
  drawn = { id, map: { ...map, pins: { ...map.pins, edition: String(opened.edition) } }, title: opened.title };
  range.value = { ...opened, id };
  return drawn;
}

export async function redrawRange(): Promise<void> {
  if (drawn) await draw(drawn.id, drawn.map);
}

export async function readRanges(): Promise<void> {
  ranges.value = (await recallAll("range ")).sort(newestFirst);
  const saved = ranges.value.find(({ id }) => id === drawn?.id);
  if (saved && !isSameMap(saved.map, drawn?.map)) await draw(saved.id, saved.map);
}

/** Puts the range of edition 1's page on the shelf, in that edition. */
export async function shelveLooseMap(): Promise<void> {
  const map = await recall("map");
  if (!map) return;
  const shelved: ShelvedRange = {
    id: freshId(),
    map: { ...map, pins: { ...map.pins, edition: "1" } },
    title: map.name,
  };
  await keepAll([[`range ${shelved.id}`, shelved], ["openRange", shelved.id], ["map"]]);
}

/** Has a range of the shelf ready behind the cliff on show. */
export async function loadRange(id: string | undefined): Promise<void> {
  const saved = ranges.value.find((shelved) => shelved.id === id);
  if (saved && saved.id !== drawn?.id) await draw(saved.id, saved.map);
}

async function keepRange(id: string, map: MapFile): Promise<void> {
  await keepAll([
    [`range ${id}`, await draw(id, map)],
    ["openRange", id],
  ]);
  persist();
  await readRanges();
  warn(range.value?.warnings ?? []);
}

export async function showRange({ id, map }: Pick<ShelvedRange, "id" | "map">): Promise<void> {
  const step: Step = layer.value === "range" && id === drawn?.id ? "replaceState" : "pushState";
  await keepRange(id, map);
  layer.value = "range";
  turnTo("key");
  address(step);
}

function isSameBytes(a: Uint8Array | undefined, b: Uint8Array | undefined): boolean {
  return a?.length === b?.length && (a ?? []).every((byte, at) => byte === b?.[at]);
}

function isSameMap(a: MapFile, b: MapFile | undefined): boolean {
  return isSame({ ...a, bytes: 0 }, { ...b, bytes: 0 }) && isSameBytes(a.bytes, b?.bytes);
}

/** A new range, with the pins as they now stand. */
function freshRange(name: string, bytes?: Uint8Array): Pick<ShelvedRange, "id" | "map"> {
  // Each mountain has a name of its own.
  const own = Object.fromEntries(Object.entries(pins.value).filter(([pin]) => pin !== "name"));
  return {
    id: freshId(),
    map: { name, bytes, reading: nextReading.value, pins: { seed: String(freshSeed()), ...own } },
  };
}

/** The range of the shelf that a file is the map of, as it was or as the referee has since changed it. */
function knownRange(name: string, bytes: Uint8Array): ShelvedRange | undefined {
  const suits = ({ map }: ShelvedRange) =>
    (["seed", "edition"] as const).every((pin) => !pins.value[pin] || pins.value[pin] === map.pins[pin]);
  const all = [...(drawn ? [drawn] : []), ...ranges.value].filter(suits);
  const same = all.find(({ map }) => isSameBytes(map.bytes, bytes));
  const namesake = all.find(({ map }) => map.name === name);
  if (same || !namesake) return same;
  const question = `Is this a newer copy of ${namesake.title}? OK keeps its seed and your work on its cliffs. Cancel opens it as another range.`;
  return confirm(question) ? namesake : undefined;
}

export async function openMap(name: string, bytes: Uint8Array): Promise<void> {
  const known = knownRange(name, bytes);
  const reading = { ...known?.map.reading, ...nextReading.value };
  await showRange(known ? { id: known.id, map: { ...known.map, bytes, reading } } : freshRange(name, bytes));
  nextReading.value = {};
}

export async function rollRange(): Promise<void> {
  await showRange(freshRange("The range"));
  nextReading.value = {};
}

/** Another seed gives other cliffs, so it is another range, and the old one stays on the shelf. */
export async function reseedRange(seed: string): Promise<void> {
  if (!drawn || seed === drawn.map.pins.seed) return;
  const before = drawn.map.pins.seed ?? "";
  const map = { ...drawn.map, pins: { ...drawn.map.pins, seed } };
  await showRange(ranges.value.find((shelved) => isSameMap(shelved.map, map)) ?? { id: freshId(), map });
  note(`The range with seed ${before} is still under Files.`);
}

/** Changes how the open range is read, or its options. Cliffs that were worked on stay as they are. */
export async function adjustRange(changes: { pins?: Pins; reading?: MapFile["reading"] }): Promise<void> {
  if (drawn) await keepRange(drawn.id, { ...drawn.map, ...changes });
}

/** It stays on the shelf. */
export async function closeRange(): Promise<void> {
  drawn = undefined;
  range.value = undefined;
  if (layer.value === "range") layer.value = "topo";
  await keep("openRange");
}

export async function removeRange(id: string): Promise<void> {
  if (id === drawn?.id) await closeRange();
  await forget(id);
  await readRanges();
}

/** The name of each cliff of a range that has been worked on, by its hex. */
export function workIn(id: string): Map<string, string> {
  const cards = lastSeen().filter(({ isKept, home }) => isKept && home?.range === id);
  return new Map(cards.reverse().map(({ home, name }) => [home?.hex ?? "", name]));
}

/** Downloads the open range's map, with no sites or secrets. */
export async function savePlayersMap(): Promise<void> {
  if (!range.value) return;
  const [width, height] = range.value.players_size;
  const canvas = h("canvas", { width, height });
  canvas.getContext("2d")?.putImageData(await ask("paint", "country", [0, 0, width, height], [width, height]), 0, 0);
  const file = await new Promise<Blob | null>((done) => canvas.toBlob(done));
  if (!file) throw new Error("this map is too large for the browser to save");
  download("players.png", file);
}

/** A mountain's cliff is the one that was worked on, if any was. */
export async function openHex(typed: string): Promise<void> {
  if (!drawn) return;
  const [hex, seed] = await ask("mountain", typed);
  const home = { range: drawn.id, title: drawn.title, hex };
  const card = lastSeen().find((card) => card.isKept && card.home?.range === home.range && card.home.hex === hex);
  const worked = card ?? (await strayWork(seed));
  if (!(await resume(worked?.id, "pushState", home))) await visit(await ask("openHex", hex), "pushState", home);
}
