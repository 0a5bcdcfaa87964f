// What the browser keeps between visits. If it will keep nothing, the page still works, and says so once.

import { warn } from "./notices";

/** What is kept under each name. A module that keeps something adds its names. */
export interface Kept {
  /** Changes with every write, so that a tab can tell when another has written. */
  stamp: number;
}

const STORE = "kept";
const DATABASE = `cragsmith ${new URL(".", location.href).pathname}`;

const otherTabs = new BroadcastChannel(DATABASE);
const rereaders: (() => Promise<void>)[] = [];
let database: Promise<IDBDatabase> | undefined;
let hasWarned = false;
let ownStamp: unknown;
let isBehind = false;

function open(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE);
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
    // Safari drops the connection of a tab that has slept.
    database = undefined;
    return undefined;
  }
}

/** Notes whether another tab has written since this one last did, and then stamps the store if `next` is given. */
function compareStamps(store: IDBObjectStore, next?: number): IDBRequest {
  const request = store.get("stamp");
  request.onsuccess = () => {
    isBehind ||= request.result !== ownStamp;
    ownStamp = next ?? request.result;
  };
  return next === undefined ? request : store.put(next, "stamp");
}

export function recall<Name extends keyof Kept>(name: Name): Promise<Kept[Name] | undefined> {
  return transact("readonly", (store) => store.get(name));
}

const startingWith = (start: string) => IDBKeyRange.bound(start, `${start}\uffff`);

export async function recallAll<Start extends string>(start: Start): Promise<Kept[keyof Kept & `${Start}${string}`][]> {
  return (await transact("readonly", (store) => store.getAll(startingWith(start)))) ?? [];
}

export async function names(start = ""): Promise<(keyof Kept)[]> {
  return (await transact("readonly", (store) => store.getAllKeys(startingWith(start)))) ?? [];
}

/** Writes all of them or none, and says which. A name with no value is forgotten. */
export async function keepAll(records: [name: string, value?: unknown][]): Promise<boolean> {
  const written = await transact("readwrite", (store) => {
    for (const [name, value] of records) {
      if (value === undefined) store.delete(name);
      else store.put(value, name);
    }
    return compareStamps(store, Math.random());
  });
  otherTabs.postMessage(null);
  return written !== undefined;
}

/** With no value, forgets it. */
export async function keep<Name extends keyof Kept>(name: Name, value?: Kept[Name]): Promise<void> {
  await keepAll([[name, value]]);
}

/** `reread` is run when another tab has written, before this one does anything more. It must write nothing. */
export function onChangeElsewhere(reread: () => Promise<void>): void {
  rereaders.push(reread);
}

export async function rereadAll(): Promise<void> {
  isBehind = false;
  for (const reread of rereaders) await reread();
}

export async function catchUp(): Promise<void> {
  await transact("readonly", compareStamps);
  if (isBehind) await rereadAll();
}

/** A tab that sleeps misses messages, so it is told on waking too. */
export function whenOthersWrite(listener: () => void): void {
  const whenSeen = () => document.hidden || listener();
  otherTabs.onmessage = whenSeen;
  document.addEventListener("visibilitychange", whenSeen);
}

let hasAskedToPersist = false;

/** Asks the browser not to clear the site's storage when it is short of room, or when the site goes unused. */
export function persist(): void {
  // Only a secure site has `storage`.
  if (!hasAskedToPersist && "storage" in navigator) void navigator.storage.persist();
  hasAskedToPersist = true;
}

export function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
