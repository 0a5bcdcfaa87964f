// What is on show.

import { Cell } from "./cell";
import type { Cliff, Key, Layer, Menus, Pins, Presentation, Range, TableFiles } from "./engine/shapes";

export const TABS = ["key", "draw", "table", "options", "files", "help"] as const;
export type Tab = (typeof TABS)[number];

export const cliff = new Cell<Cliff | undefined>(undefined);
/** Follows the cliff, a moment after its picture. */
export const key = new Cell<Key | undefined>(undefined);
/** With its id on the shelf. */
export const range = new Cell<(Range & { id: string }) | undefined>(undefined);

export const layer = new Cell<Layer>("topo");
export const tab = new Cell<Tab>("key");
/** How much of a phone's screen the panel takes. */
export const drawer = new Cell<"low" | "half" | "high">("half");
/** The id of the key's entry that is being read, or `cliff` for its first page. */
export const entry = new Cell("cliff");
/** The id of the stance or pitch that the drawing tools are on. */
export const chosen = new Cell<string | undefined>(undefined);

export const pins = new Cell<Pins>({});
export const shown = new Cell<Presentation>({});
/** The rules and units of whoever sent the link. They hold in this tab until the referee chooses others. */
export const lent = new Cell<Presentation>({});
export const tables = new Cell<TableFiles>([]);
export const menus = new Cell<Menus>({ sheets: [], grades: {} });

export function turnTo(name: Tab): void {
  if (drawer.value === "low" || name !== tab.value) drawer.value = "half";
  tab.value = name;
}
