// The address bar and the browser's history, which has a step for each cliff and each entry that is read.

import type { Layer, Presentation } from "./engine/shapes";
import { drawer, entry, key, layer, lent, range, tab, type Tab, turnTo } from "./state";

export type Step = "pushState" | "replaceState";

/** What a step of the history holds. */
export interface Visit {
  /** Of the work. */
  id: string;
  layer: Layer;
  entry?: string;
  tab?: Tab;
  range?: string;
}

export interface Arrival {
  link: string;
  visited: Visit | null;
}

const LENDABLE = ["rules", "units"] as const;

let onShow: { id: string; link: string } | undefined;
/** The history has moved to this step, and the page has yet to follow. Until it has, nothing may be written there. */
let awaited: Arrival | undefined;

/** The whole address of a cliff, with these rules and units. */
export function addressOf(link: string, shown: Presentation): string {
  // A referee's own rules are a whole file, and no word names them.
  const words = LENDABLE.flatMap((name) => (typeof shown[name] === "string" ? [[name, shown[name]]] : []));
  const query = new URLSearchParams(words);
  return Object.assign(new URL(location.href), { search: String(query), hash: link }).href;
}

/** The rules and units that an address carries. */
export function lentBy(address: string): Presentation {
  const query = new URLSearchParams(/\?([^#]*)/.exec(address)?.[1]);
  return Object.fromEntries(LENDABLE.flatMap((name) => (query.has(name) ? [[name, query.get(name) ?? ""]] : [])));
}

/** Writes what is on show to the history. */
export function address(step: Step = "replaceState", work = onShow): void {
  onShow = work;
  if (!work || awaited) return;
  const visit: Visit = { id: work.id, layer: layer.value, entry: entry.value, tab: tab.value, range: range.value?.id };
  history[step](visit, "", addressOf(work.link, lent.value));
}

/** Notes where the history now is. */
export function arrive(): Arrival {
  // Chat programs and browsers escape a `~`, or a space in a code that was typed.
  const link = new URLSearchParams(`link=${location.hash.slice(1)}`).get("link") ?? "";
  return (awaited = { link, visited: history.state as Visit | null });
}

/** Runs `follow`, unless the history has moved on. If it is refused, the address goes back to the cliff on show. */
export async function settle(arrival: Arrival, follow: (arrival: Arrival) => Promise<void>): Promise<void> {
  try {
    if (arrival === awaited) await follow(arrival);
  } finally {
    if (arrival === awaited) awaited = undefined;
    address();
  }
}

/** Opens an entry of the key, over the picture that shows it. */
export function read(id: string): void {
  const isNew = id !== entry.value || tab.value !== "key";
  const isOnTopo = key.value?.spots.topo?.includes(`"#${id}"`);
  if (id.startsWith("hex-")) layer.value = "hexes";
  else if (isOnTopo && layer.value !== "players") layer.value = "topo";
  if (isOnTopo) drawer.value = "half";
  entry.value = id;
  turnTo("key");
  address(isNew ? "pushState" : "replaceState");
}
