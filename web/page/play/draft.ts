// The party as it is being typed in. It is kept as it changes, and holds the scores of every system tried.

import { Cell } from "../cell";
import { ask } from "../engine/ask";
import type { Climber, Roster, Setup } from "../engine/shapes";
import { enqueue } from "../notices";
import { shown } from "../state";
import { isSame, keep, recall } from "../store";

export interface Draft {
  setup: Setup;
  roster: Roster;
}

export const draft = new Cell<Draft | undefined>(undefined);

/** A climber's scores, which lie beside the name under the ids of the sheet. */
export function scoresOf(climber: Climber): Record<string, number | null | undefined> {
  return climber as unknown as Record<string, number>;
}

export function save({ setup }: Draft): void {
  enqueue(() => keep("setup", setup));
}

/** Draws the form again, as after a row is added. */
export function reshape(changed: Draft): void {
  save(changed);
  draft.value = { ...changed };
}

/** The ids that one system shares with another. Hit points in one are no guide to the next. */
async function shared(before: Setup, roster: Roster): Promise<string[]> {
  const { sheet } = await ask("roster", before.rules).catch(() => roster);
  return sheet.map(({ id }) => id).filter((id) => roster.sheet.some((line) => line.id === id));
}

/** Fits the draft to the rules on show: each score that is missing becomes the typical one. */
export async function prepareDraft(): Promise<void> {
  const rules = shown.value.rules ?? "troika";
  const before = draft.value?.setup ?? (await recall("setup"));
  const roster = await ask("roster", rules, before?.party.climbers.length);
  const party = before?.party ?? roster.party;
  const stale = before && !isSame(before.rules, rules) ? await shared(before, roster) : [];
  party.climbers.forEach((climber, at) => {
    const [own, typical] = [scoresOf(climber), scoresOf(roster.party.climbers[at] ?? climber)];
    for (const { id } of roster.sheet) own[id] = (stale.includes(id) ? undefined : own[id]) ?? typical[id];
  });
  draft.value = { setup: { rules, party }, roster };
}

export async function addClimber(current: Draft): Promise<void> {
  const { rules, party } = current.setup;
  const bigger = await ask("roster", rules, party.climbers.length + 1);
  party.climbers.push(...bigger.party.climbers.slice(-1));
  reshape(current);
}

/** With only the chosen system's scores. */
export function finished({ setup, roster }: Draft): Setup {
  const kept = ["name", "holding", "laden", ...roster.sheet.map(({ id }) => id)];
  const trimmed = (climber: Climber) => Object.fromEntries(Object.entries(climber).filter(([id]) => kept.includes(id)));
  const climbers = setup.party.climbers.map(trimmed) as unknown as Climber[];
  return structuredClone({ ...setup, party: { ...setup.party, climbers } });
}
