// Files that are dropped or chosen: cliffs, mountains, sketches, tables and maps.

import { isBackup, restore } from "./backup";
import { ask, Refusal, within } from "./engine/ask";
import type { Sort, TableFiles } from "./engine/shapes";
import { handOver } from "./mountain/kept";
import { report } from "./notices";
import { addTables } from "./own-tables";
import { openWorkbook } from "./press";
import { openMap } from "./ranges";
import { treasure, visit } from "./work";

/** Takes whatever is dropped, with no word of what it is. */
export async function takeAny(files: File[]): Promise<void> {
  const others = [];
  for (const file of files) {
    if (await isBackup(file)) await restore(file).catch(report);
    else others.push(file);
  }
  await take(others);
}

interface Sorted {
  name: string;
  bytes: Uint8Array;
  sort: Sort;
}

async function sorted(file: File, asked?: Sort): Promise<Sorted> {
  await ask("checkSize", file.size);
  let bytes: Uint8Array = new Uint8Array(await file.arrayBuffer().catch(unreadable));
  let sort = await ask("sort", bytes);
  if (sort === "workbook") {
    bytes = await openWorkbook(bytes);
    sort = await ask("sort", bytes);
  }
  return { name: file.name, bytes, sort: asked ?? sort };
}

/** Tables go first and together, since they may lean on each other, and a sketch on them. A bad file stops no other. */
export async function take(files: File[], asked?: Sort): Promise<void> {
  const added: TableFiles = [];
  const others: Sorted[] = [];
  let mountain: Sorted | undefined;
  for (const file of files) {
    const sortOut = async () => {
      const one = await sorted(file, asked);
      if (await ask("isMountain", one.bytes)) mountain = one;
      else if (one.sort === "tables") added.push([one.name, await ask("tableText", one.bytes)]);
      else others.push(one);
    };
    await sortOut().catch(within(file.name)).catch(report);
  }
  if (added.length) await addTables(added);
  for (const other of others) await open(other).catch(report);
  // It comes last, since it leaves this page.
  if (mountain) await handOver(mountain.name, mountain.bytes);
}

async function open({ name, bytes, sort }: Sorted): Promise<void> {
  if (sort === "map") await openMap(name, bytes);
  else await visit(await ask("openFile", bytes).catch(within(name))).then(treasure);
}

function unreadable(): never {
  throw new Refusal("this cannot be read. If it is a folder, drop the files that are in it");
}
