// The cliff being worked on: its changes, its place in the browser's history, and the shelf of earlier ones.

import { Cell } from "./cell";
import { ask, freshSeed, within } from "./engine/ask";
import type { Cliff, Layer } from "./engine/shapes";
import { warn } from "./notices";
import { cliff, entry, key, layer, pins, range } from "./state";
import { cards, keep, recall } from "./store";

const MOST_UNDONE = 40;
/** Of cliffs that were only looked at. Those that were worked on stay until they are removed. */
const MOST_GLANCED = 20;

export interface Work {
  id: string;
  /** Cliff files: the one on show, and those that undo and redo lead to, the nearest last. */
  file: string;
  past: string[];
  future: string[];
  isKept: boolean;
}

export interface Card {
  id: string;
  name: string;
  about: string;
  link: string;
  isKept: boolean;
  seenAt: number;
}

/** An entry of the browser's history. */
interface Visit {
  id: string;
  layer: Layer;
}

type Step = "pushState" | "replaceState";

export const work = new Cell<Work | undefined>(undefined);
export const shelf = new Cell<Card[]>([]);

function openSaved(file: string): Promise<Cliff> {
  return ask("openFile", new TextEncoder().encode(file));
}

/** Writes the work on show to the address bar. */
export function address(step: Step = "replaceState"): void {
  if (!work.value || !cliff.value) return;
  history[step]({ id: work.value.id, layer: layer.value } satisfies Visit, "", `#${cliff.value.link}`);
}

/** `opened` is what the engine now holds. */
async function show(opened: Cliff, next: Work, step: Step): Promise<void> {
  if (next.id !== work.value?.id) [entry.value, key.value] = ["cliff", undefined];
  [cliff.value, work.value] = [opened, next];
  address(step);
  warn(opened.notes);
  await keep(`work ${next.id}`, next);
  key.value = await ask("key");
  const { id, isKept } = next;
  const card = { id, name: opened.name, about: key.value.subtitle, link: opened.link, isKept, seenAt: Date.now() };
  await keep(`card ${id}`, card);
  const all = await cards();
  const stale = all.filter((card) => !card.isKept).slice(MOST_GLANCED);
  shelf.value = all.filter((card) => !stale.includes(card));
  await Promise.all(stale.map(({ id }) => forget(id)));
}

export async function forget(id: string): Promise<void> {
  await Promise.all([keep(`card ${id}`), keep(`work ${id}`), keep(`climb ${id}`)]);
  shelf.value = shelf.value.filter((card) => card.id !== id);
}

/** Notes the layer that Back will return to, and leaves the range for a cliff. */
function leave(step: Step): void {
  if (step === "pushState") address();
  if (layer.value === "range") layer.value = "topo";
}

export function begin(opened: Cliff, step: Step = "pushState"): Promise<void> {
  leave(step);
  const id = `${Date.now()}-${freshSeed()}`;
  return show(opened, { id, file: opened.file, past: [], future: [], isKept: false }, step);
}

export async function roll(step?: Step): Promise<void> {
  await begin(await ask("roll", { seed: String(freshSeed()), ...pins.value }), step);
}

/** Says whether that work was still there. */
export async function resume(id: string | undefined, step: Step): Promise<boolean> {
  const saved = id === undefined ? undefined : await recall(`work ${id}`);
  if (!saved) return false;
  const opened = await openSaved(saved.file);
  leave(step);
  await show(opened, saved, step);
  return true;
}

/** Opens a cliff, or the work on it if there is some already, so that a climb under way is not lost. */
export async function visit(opened: Cliff, step: Step = "pushState"): Promise<void> {
  const card = (await cards()).find((card) => card.isKept && card.link === opened.link);
  if (!(await resume(card?.id, step))) await begin(opened, step);
}

export async function openLink(link: string, step?: Step): Promise<void> {
  const edition = await ask("otherEdition", link);
  if (edition !== undefined) {
    const site = new URL(`e/${edition}/`, new URL(".", location.href).href.replace(/e\/\d+\/$/, ""));
    const found = await fetch(new URL("engine.js", site), { method: "HEAD" }).catch(() => undefined);
    if (found?.ok && !location.href.startsWith(site.href)) {
      location[step === "replaceState" ? "replace" : "assign"](`${site.href}#${link.split("#").pop() ?? ""}`);
      // Nothing more must happen here, or it would write the address and call off the journey.
      return new Promise((resolve) => addEventListener("pageshow", ({ persisted }) => persisted && resolve()));
    }
  }
  await visit(await ask("openLink", link).catch(within("That link cannot be opened")), step);
}

export function arrived(): { link: string; visited: Visit | null } {
  return { link: location.hash.slice(1), visited: history.state as Visit | null };
}

/** Shows what the address names. If it is refused, the address goes back to the cliff on show. */
export async function followAddress({ link, visited }: ReturnType<typeof arrived>): Promise<void> {
  const card = (await cards()).find((card) => card.id === visited?.id && card.link === link);
  try {
    const isHere = card !== undefined && card.id === work.value?.id;
    if (link && !isHere && !(await resume(card?.id, "replaceState"))) await openLink(unescaped(link), "replaceState");
    if (visited && (visited.layer !== "range" || range.value)) layer.value = visited.layer;
  } finally {
    address();
  }
}

/** Chat programs and browsers escape a `~`, or a space in a code that was typed. */
function unescaped(link: string): string {
  return new URLSearchParams(`link=${link}`).get("link") ?? link;
}

async function revise(opened: Cliff, histories: (now: Work) => Partial<Work>): Promise<void> {
  if (work.value) await show(opened, { ...work.value, ...histories(work.value), file: opened.file }, "replaceState");
}

/** Takes a reroll or an edit. */
export function change(opened: Cliff): Promise<void> {
  return revise(opened, ({ past, file }) => ({ past: [...past, file].slice(-MOST_UNDONE), future: [], isKept: true }));
}

export async function travel(way: "past" | "future"): Promise<void> {
  const [file, back] = [work.value?.[way].at(-1), way === "past" ? "future" : "past"] as const;
  if (!file) return;
  await revise(await openSaved(file), (now) => ({ [way]: now[way].slice(0, -1), [back]: [...now[back], now.file] }));
}

/** Draws and keys the cliff again, after a change of rules or units. */
export async function redraw(): Promise<void> {
  if (work.value) await revise(await openSaved(work.value.file), () => ({}));
}

/** Keeps the cliff on the shelf for good. */
export async function treasure(): Promise<void> {
  if (cliff.value) await revise(cliff.value, () => ({ isKept: true }));
}
