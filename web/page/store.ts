// What the browser keeps between visits. If it will keep nothing, the page still works, and says so once.

import type { MapFile, Pins, Presentation, Setup, TableFiles } from "./engine/shapes";
import { warn } from "./notices";
import type { Session } from "./table/session";
import type { Card, Work } from "./work";

interface Kept {
  pins: Pins;
  shown: Presentation;
  tables: TableFiles;
  map: MapFile;
  setup: Setup;
  [card: `card ${string}`]: Card;
  [work: `work ${string}`]: Work;
  [climb: `climb ${string}`]: Session;
}

const STORE = "kept";
let database: Promise<IDBDatabase> | undefined;
let hasWarned = false;

function open(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    // Each edition's site has its own, since each would spell a link differently.
    const request = indexedDB.open(`cragsmith ${new URL(".", location.href).pathname}`);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onsuccess = () => resolve(request.result);
    request.onerror = reject;
  });
}

async function transact<T>(
  mode: IDBTransactionMode,
  use: (store: IDBObjectStore) => IDBRequest,
): Promise<T | undefined> {
  try {
    const transaction = (await (database ??= open())).transaction(STORE, mode);
    const request = use(transaction.objectStore(STORE));
    await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
    return request.result as T;
  } catch {
    if (!hasWarned) warn(["This browser is not saving your work. Keep the link, or download cliff.json."]);
    hasWarned = true;
    return undefined;
  }
}

export function recall<Name extends keyof Kept>(name: Name): Promise<Kept[Name] | undefined> {
  return transact("readonly", (store) => store.get(name));
}

/** With no value, forgets it. */
export async function keep<Name extends keyof Kept>(name: Name, value?: Kept[Name]): Promise<void> {
  await transact("readwrite", (store) => (value ? store.put(value, name) : store.delete(name)));
}

/** The newest first. */
export async function cards(): Promise<Card[]> {
  const all = await transact<Card[]>("readonly", (store) => store.getAll(IDBKeyRange.bound("card ", "card ~")));
  return (all ?? []).sort((a, b) => b.seenAt - a.seenAt);
}
