// Files that are dropped or chosen: cliffs, sketches, tables and maps.

import { isBackup, restore } from "./backup";
import { ask, Refusal, within } from "./engine/ask";
import type { Sort, TableFiles } from "./engine/shapes";
import { note } from "./notices";
import { openMap } from "./ranges";
import { changeTables } from "./settings";
import { tables } from "./state";
import { treasure, visit } from "./work";

/** Takes whatever is dropped, with no word of what it is. */
export async function takeAny(files: File[]): Promise<void> {
  const others = [];
  for (const file of files) {
    if (await isBackup(file)) await restore(file);
    else others.push(file);
  }
  await take(others);
}

/** Tables go first and together, since they may lean on each other, and a sketch on them. */
export async function take(files: File[], asked?: Sort): Promise<void> {
  const read = async (file: File) => {
    await ask("weigh", file.size).catch(within(file.name));
    const [name, bytes] = [file.name, new Uint8Array(await file.arrayBuffer().catch(() => unreadable(file)))];
    return { name, bytes, sort: asked ?? (await ask("sort", name, bytes)) };
  };
  const all = await Promise.all(files.map(read));
  const added: TableFiles = [];
  for (const { name, bytes } of all.filter(({ sort }) => sort === "tables")) {
    added.push([name, await ask("decode", bytes).catch(within(name))]);
  }
  if (added.length) {
    await changeTables([...new Map([...tables.value, ...added])]);
    note(`Added ${added.map(([name]) => name).join(", ")}. New cliffs and rerolls now draw on your tables.`);
  }
  for (const { name, bytes, sort } of all) {
    if (sort === "map") await openMap(name, bytes);
    if (sort === "cliff") await visit(await ask("openFile", bytes).catch(within(name))).then(treasure);
  }
}

function unreadable(file: File): never {
  throw new Refusal(`${file.name}: this cannot be read. If it is a folder, drop the files that are in it`);
}
