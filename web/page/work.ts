// The cliff being worked on, and its changes.

import { address, type Step } from "./address";
import { Cell } from "./cell";
import { ask } from "./engine/ask";
import type { Cliff } from "./engine/shapes";
import { warn } from "./notices";
import { freshId, type Home, lastSeen, shelve, type Work } from "./shelf";
import { chosen, cliff, drawer, entry, key, layer } from "./state";
import { isSame, persist, recall } from "./store";

const MOST_UNDONE = 40;

export const work = new Cell<Work | undefined>(undefined);

function openSaved(file: string): Promise<Cliff> {
  return ask("openFile", new TextEncoder().encode(file));
}

/** `opened` is what the engine now holds. */
async function show(opened: Cliff, next: Work, step: Step): Promise<void> {
  if (next.id !== work.value?.id) {
    entry.value = "cliff";
    chosen.value = undefined;
    key.value = undefined;
    if (drawer.value === "high") drawer.value = "half";
  }
  cliff.value = opened;
  work.value = next;
  address(step, { id: next.id, link: opened.link });
  // The picture is asked for first.
  await Promise.resolve();
  key.value = await ask("key");
}

async function save(): Promise<void> {
  if (!work.value || !cliff.value) return;
  if (work.value.isKept) persist();
  const { name, link, plot } = cliff.value;
  await shelve(work.value, { name, link, plot, about: key.value?.subtitle ?? "" });
}

async function take(opened: Cliff, next: Work, step: Step): Promise<void> {
  await show(opened, next, step);
  warn([...opened.notes, ...(key.value?.notes ?? [])]);
  await save();
}

function leaveRange(): void {
  if (layer.value === "range") layer.value = "topo";
}

export function begin(opened: Cliff, step: Step = "pushState", home?: Home): Promise<void> {
  leaveRange();
  return take(opened, { id: freshId(), file: opened.file, past: [], future: [], isKept: false, home }, step);
}

/** Says whether that work was still there. */
export async function resume(id: string | undefined, step: Step, home?: Home): Promise<boolean> {
  const saved = id === undefined ? undefined : await recall(`work ${id}`);
  if (!saved) return false;
  const opened = await openSaved(saved.file);
  leaveRange();
  await take(opened, { ...saved, home: home ?? saved.home }, step);
  return true;
}

/** Opens a cliff, or the work on it if there is some already, so that one cliff has one climb and one history. */
export async function visit(opened: Cliff, step: Step = "pushState", home?: Home): Promise<void> {
  const cards = lastSeen().filter((card) => card.link === opened.link);
  const card = cards.find((card) => card.isKept) ?? cards[0];
  if (!(await resume(card?.id, step, home))) await begin(opened, step, home);
}

/** Takes a reroll, an edit or a stroke of the pen. */
export async function change(opened: Cliff): Promise<void> {
  const now = work.value;
  if (!now) return;
  const past = [...now.past, now.file].slice(-MOST_UNDONE);
  await take(opened, { ...now, file: opened.file, past, future: [], isKept: true }, "replaceState");
}

export async function travel(way: "past" | "future"): Promise<void> {
  const now = work.value;
  const file = now?.[way].at(-1);
  if (!now || !file) return;
  const back = way === "past" ? "future" : "past";
  const next = { ...now, file, [way]: now[way].slice(0, -1), [back]: [...now[back], now.file] };
  await take(await openSaved(file), next, "replaceState");
}

/** Draws and keys the cliff again, as after a change of rules or units. */
export async function redraw(): Promise<void> {
  if (work.value) await show(await openSaved(work.value.file), work.value, "replaceState");
}

/** Keeps the cliff on the shelf for good. */
export async function treasure(): Promise<void> {
  if (work.value) work.value = { ...work.value, isKept: true };
  await save();
}

/** Takes up what another tab has done to this cliff. */
export async function rereadWork(): Promise<void> {
  const saved = work.value && (await recall(`work ${work.value.id}`));
  if (!saved || isSame(saved, work.value)) return;
  if (saved.file === work.value?.file) work.value = saved;
  else await show(await openSaved(saved.file), saved, "replaceState");
}
