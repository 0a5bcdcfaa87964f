// The referee's own tables: adding and removing files, and saying what each table is for.

import { Cell } from "./cell";
import { ask, Refusal } from "./engine/ask";
import type { FileAccount, OwnTables, TableFile, TableFiles } from "./engine/shapes";
import { note, report, warn } from "./notices";
import { setPins } from "./settings";
import { menus, pins, tables, turnTo } from "./state";
import { isSame, keep, persist, recall } from "./store";

declare module "./store" {
  interface Kept {
    tables: TableFiles;
  }
}

/** The choice for a table that is not to be used. */
export const NOTHING = "nothing";
const ENCOUNTERS = "encounters";

/** How the files were understood. */
export const understood = new Cell<OwnTables>({ accounts: [], faults: {}, warnings: [], purposes: [] });

/** A file that cannot be used stays listed, so that it is only ever removed by the referee. */
async function apply(files: TableFiles): Promise<void> {
  const earlier = understood.value.faults;
  understood.value = await ask("useTables", files);
  tables.value = files;
  menus.value = await ask("menus");
  for (const [file, fault] of Object.entries(understood.value.faults)) {
    if (earlier[file] !== fault) report(new Refusal(fault));
  }
}

async function change(files: TableFiles): Promise<void> {
  await apply(files);
  await keep("tables", files);
  persist();
  const { theme } = pins.value;
  if (theme && !menus.value.theme?.includes(theme)) {
    await setPins({ ...pins.value, theme: "" });
    note(`The theme ${theme} has gone with its tables, so it is no longer pinned.`);
  }
}

export async function readTables(): Promise<void> {
  const saved = (await recall("tables")) ?? [];
  if (!isSame(saved, tables.value)) await apply(saved);
}

function accountOf(file: string): FileAccount | undefined {
  return understood.value.accounts.find((account) => account.file === file);
}

/** A file takes the place of one of the same name, and keeps the choices that still fit it. */
export async function addTables(added: TableFiles): Promise<void> {
  const isAdded = (file: string) => added.some(([name]) => name === file);
  const earlier = new Map(tables.value.map(([name, , uses]) => [name, uses ?? {}]));
  const files = [
    ...tables.value.filter(([name]) => !isAdded(name)),
    ...new Map(added.map(([name, text]) => [name, text])),
  ];
  understood.value = { ...understood.value, faults: {} };
  await change(files);
  const chosen = files.map(([name, text, uses]): TableFile => {
    if (!isAdded(name)) return [name, text, uses ?? {}];
    const parts = partsOf(name);
    return [
      name,
      text,
      Object.fromEntries(Object.entries(earlier.get(name) ?? {}).filter(([part]) => parts.includes(part))),
    ];
  });
  if (chosen.some(([name, , uses]) => isAdded(name) && Object.keys(uses ?? {}).length > 0)) await change(chosen);
  announce(understood.value.accounts.filter(({ file }) => isAdded(file)));
}

function announce(accounts: FileAccount[]): void {
  const isUsed = (account: FileAccount) => account.tables.some((table) => !table.is_undecided);
  const names = (some: FileAccount[]) => some.map(({ file }) => file).join(", ");
  const used = accounts.filter(isUsed);
  const unused = accounts.filter((account) => !isUsed(account));
  if (used.length) note(`Added ${names(used)}. New cliffs and rerolls now draw on your tables.`);
  if (unused.length) warn([`No cliff uses ${names(unused)} yet. Under "Your tables", say what each table is for.`]);
  warn(understood.value.warnings);
  if (accounts.length) turnTo("files");
}

export async function removeTables(file: string): Promise<void> {
  await change(tables.value.filter(([name]) => name !== file));
}

/** What choices call each of a file's tables. An only table needs no name. */
export function partsOf(file: string): string[] {
  const all = accountOf(file)?.tables ?? [];
  return all.length === 1 ? [""] : all.map(({ name }) => name);
}

/** The file's other tables keep the uses that they were given. A cliff has one encounter table, so any other goes. */
export async function chooseUse(file: string, part: string, table: string): Promise<void> {
  const choose = ([name, text, chosen = {}]: TableFile): TableFile => {
    const account = accountOf(name);
    const parts = partsOf(name);
    const given = account?.is_toml ? [] : (account?.tables ?? []);
    const uses = { ...chosen };
    const hasRival = table === ENCOUNTERS && given.some((own) => own.table === ENCOUNTERS);
    if (name !== file && !hasRival) return [name, text, chosen];
    for (const [at, own] of given.entries()) {
      if (own.table) uses[parts[at] ?? ""] = hasRival && own.table === ENCOUNTERS ? NOTHING : own.table;
    }
    return [name, text, name === file ? { ...uses, [part]: table } : uses];
  };
  await change(tables.value.map(choose));
}

/** Goes back to what the file's own titles say, which mends a choice that made it unusable. */
export async function forgetUses(file: string): Promise<void> {
  await change(tables.value.map((stored) => (stored[0] === file ? [file, stored[1]] : stored)));
}
