// The shelf of cliffs: a card to list each by, and the work that has been done on it.

import { Cell } from "./cell";
import { freshSeed } from "./engine/ask";
import { isSame, keep, keepAll, names, recall, recallAll } from "./store";

/** Of cliffs that were only looked at. Those that were worked on stay until they are removed. */
const MOST_GLANCED = 20;

/** The mountain that a cliff stands on. */
export interface Home {
  /** Its range's id. */
  range: string;
  title: string;
  hex: string;
}

export interface Work {
  id: string;
  /** Cliff files: the one on show, and those that undo and redo lead to, the nearest last. */
  file: string;
  past: string[];
  future: string[];
  isKept: boolean;
  home?: Home;
}

export interface Card extends Pick<Work, "id" | "isKept" | "home"> {
  name: string;
  about: string;
  link: string;
  plot?: string | null;
  seenAt: number;
}

declare module "./store" {
  interface Kept {
    [card: `card ${string}`]: Card;
    [work: `work ${string}`]: Work;
    /** Of a cliff or a range, as a data URL. */
    [picture: `picture ${string}`]: { id: string; url: string };
  }
}

export const shelf = new Cell<(Card & { isClimbing: boolean })[]>([]);
export const thumbnails = new Cell<Record<string, string>>({});

/** Ids sort by when they were made. */
export function freshId(): string {
  return `${Date.now()}-${freshSeed()}`;
}

export function newestFirst(a: { id: string }, b: { id: string }): number {
  return b.id.localeCompare(a.id);
}

export async function readShelf(): Promise<void> {
  const [cards, climbs] = await Promise.all([recallAll("card "), names("climb ")]);
  const listed = cards.sort(newestFirst).map((card) => ({ ...card, isClimbing: climbs.includes(`climb ${card.id}`) }));
  if (!isSame(listed, shelf.value)) shelf.value = listed;
}

export async function readThumbnails(): Promise<void> {
  const all = Object.fromEntries((await recallAll("picture ")).map(({ id, url }) => [id, url]));
  if (!isSame(all, thumbnails.value)) thumbnails.value = all;
}

export async function keepThumbnail(id: string, url: string): Promise<void> {
  if (thumbnails.value[id] === url) return;
  thumbnails.value = { ...thumbnails.value, [id]: url };
  await keep(`picture ${id}`, { id, url });
}

/** The cards, the last seen first. */
export function lastSeen(): Card[] {
  return shelf.value.toSorted((a, b) => b.seenAt - a.seenAt);
}

export async function shelve(work: Work, card: Omit<Card, keyof Work | "seenAt">): Promise<void> {
  const { id, isKept, home } = work;
  await keepAll([
    [`work ${id}`, work],
    [`card ${id}`, { ...card, id, isKept, home, seenAt: Date.now() } satisfies Card],
  ]);
  await readShelf();
  const glanced = lastSeen().filter((card) => !card.isKept);
  await Promise.all(glanced.slice(MOST_GLANCED).map((card) => forget(card.id)));
}

/** The names of all that is kept of a cliff or a range: each is a word, and then its id. */
export function namesOf<Name extends string>(id: string, all: Name[]): Name[] {
  return all.filter((name) => name.split(" ")[1] === id);
}

export async function forget(id: string): Promise<void> {
  await keepAll(namesOf(id, await names()).map((name) => [name]));
  await readShelf();
}

/** Work that names no hex, on a cliff of this seed. No two mountains have one seed, and edits keep it. */
export async function strayWork(seed: string): Promise<Work | undefined> {
  for (const { id } of lastSeen().filter((card) => card.isKept && !card.home)) {
    const work = await recall(`work ${id}`);
    const file = work && (JSON.parse(work.file) as { origin: { recipe: { seed: string } } });
    if (file?.origin.recipe.seed === seed) return work;
  }
  return undefined;
}
