// The referee's pins and presentation.

import { address } from "./address";
import { ask } from "./engine/ask";
import type { Pins, Presentation } from "./engine/shapes";
import { redrawRange } from "./ranges";
import { lent, menus, pins, shown } from "./state";
import { isSame, keep, recall } from "./store";
import { redraw } from "./work";

declare module "./store" {
  interface Kept {
    pins: Pins;
    /** Only what the referee chose. */
    shown: Presentation;
  }
}

let chosen: Presentation = {};

/** Leaves out what is blank. */
export function tidied(pins: Pins): Pins {
  return Object.fromEntries(Object.entries(pins).filter(([, value]) => value.trim()));
}

export async function setPins(next: Pins): Promise<void> {
  pins.value = tidied(next);
  await keep("pins", pins.value);
}

async function applyPresentation(): Promise<void> {
  const next = await ask("present", { ...chosen, ...lent.value });
  if (isSame(next, shown.value)) return;
  shown.value = next;
  menus.value = await ask("menus");
  await redraw();
  await redrawRange();
}

export async function present(changes: Presentation): Promise<void> {
  chosen = { ...chosen, ...changes };
  // Units that came with a link's rules go with them.
  const stillLent = Object.entries(lent.value).filter(([name]) => !(name in changes || "rules" in changes));
  lent.value = Object.fromEntries(stillLent);
  await keep("shown", chosen);
  await applyPresentation();
  address();
}

/** Shows cliffs in a link's rules and units. Those that this page does not have are ignored. */
export async function borrow(sent: Presentation): Promise<void> {
  const isKnown = ([name, word]: [string, unknown]) => menus.value[name as keyof Presentation]?.includes(String(word));
  lent.value = Object.fromEntries(Object.entries(sent).filter(isKnown));
  await applyPresentation();
}

export async function readSettings(): Promise<void> {
  const [savedPins = {}, savedShown = {}] = await Promise.all([recall("pins"), recall("shown")]);
  if (!isSame(savedPins, pins.value)) pins.value = savedPins;
  chosen = savedShown;
  await applyPresentation();
}
