// All that the browser keeps, as one file.

import { download } from "./dom";
import { Refusal } from "./engine/ask";
import type { TableFiles } from "./engine/shapes";
import { note } from "./notices";
import { freshId, namesOf } from "./shelf";
import { isSame, keepAll, type Kept, names, persist, recall, rereadAll } from "./store";

/** How the file begins. */
const MARK = '{"cragsmith-backup":1,';
/** These describe the browser or the last look at a cliff, and are no reason to tell two copies apart. */
const INCIDENTAL = /^(stamp|card |picture )/;

type Records = Record<string, unknown>;

async function everything(): Promise<Records> {
  const all = (await names()).filter((name) => name !== "stamp");
  return Object.fromEntries(await Promise.all(all.map(async (name) => [name, await recall(name)] as const)));
}

function spelt(_: string, value: unknown): unknown {
  if (!(value instanceof Uint8Array)) return value;
  return { base64: btoa(Array.from(value, (byte) => String.fromCharCode(byte)).join("")) };
}

function unspelt(_: string, value: unknown): unknown {
  const base64 = (value as { base64?: unknown } | null)?.base64;
  return typeof base64 === "string" ? Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)) : value;
}

export async function saveEverything(): Promise<void> {
  const text = `${MARK}"kept":${JSON.stringify(await everything(), spelt)}}`;
  download(`cragsmith-${new Date().toISOString().slice(0, 10)}.json`, new Blob([text]));
}

export async function isBackup(file: File): Promise<boolean> {
  // A folder cannot be read.
  const start = await file.slice(0, 100).text().catch(String);
  return start.replace(/\s/g, "").startsWith(MARK);
}

async function recordsOf(file: File): Promise<Records> {
  if (!(await isBackup(file))) throw new Refusal(`${file.name}: this was not made by Save everything`);
  try {
    return { ...(JSON.parse(await file.text(), unspelt) as { kept: Records }).kept };
  } catch {
    throw new Refusal(`${file.name}: this is cut short or damaged, so nothing was restored`);
  }
}

/** A cliff or a range that has changed here since it was saved comes back as a second one, beside it. */
function besideTheOwn(saved: Records, own: Records): Records {
  const ids = new Set(Object.keys(saved).flatMap((name) => name.split(" ")[1] ?? []));
  const workOn = (id: string, records: Records) =>
    namesOf(id, Object.keys(records).sort()).flatMap((name) => (INCIDENTAL.test(name) ? [] : [records[name]]));
  const ownIds = new Set(Object.keys(own).flatMap((name) => name.split(" ")[1] ?? []));
  let text = JSON.stringify(saved, spelt);
  for (const id of ids) {
    if (!ownIds.has(id) || isSame(workOn(id, saved), workOn(id, own))) continue;
    text = text.replaceAll(id, freshId());
  }
  const restored = JSON.parse(text, unspelt) as Records;
  // The copy must not take the place of the cliff that a mountain opens.
  for (const [name, card] of Object.entries(restored)) {
    if (name.startsWith("card ") && !(name in saved)) (card as Kept["card "]).seenAt = 0;
  }
  return restored;
}

/** Adds what the file holds to what is here. Nothing that is here is replaced. */
export async function restore(file: File): Promise<void> {
  const own = await everything();
  const saved = besideTheOwn(await recordsOf(file), own);
  const added = Object.entries(saved).filter(([name]) => !(name in own));
  const files = [saved, own].flatMap((records) => (records["tables"] ?? []) as TableFiles);
  const tables = new Map(files.map((file) => [file[0], file]));
  if (!(await keepAll([...added, ["tables", [...tables.values()]]]))) {
    throw new Refusal("This browser would not store it, so nothing was restored");
  }
  persist();
  await rereadAll();
  const count = (start: string) => added.filter(([name]) => name.startsWith(start)).length;
  const expeditions = count("expedition ") ? ` Expeditions added: ${count("expedition ")}.` : "";
  note(`Restored. Cliffs added: ${count("card ")}. Ranges added: ${count("range ")}.${expeditions}`);
}
