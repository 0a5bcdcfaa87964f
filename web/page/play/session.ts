// A climb under way. The engine has no memory, so each state is kept here, and undo is dropping the last.

import { Cell, follow } from "../cell";
import { ask, freshSeed, Refusal } from "../engine/ask";
import type { Action, Line, Setup, Turn } from "../engine/shapes";
import { attempt, enqueue } from "../notices";
import { cliff } from "../state";
import { isSame, keep, onChangeElsewhere, recall } from "../store";
import { treasure, work } from "../work";

interface Step {
  climb: string;
  lines: Line[];
  /** It only carries on from the step before. */
  isRoll: boolean;
}

export interface Session {
  setup: Setup;
  steps: Step[];
  /** The page makes every roll without asking. */
  rollsOn: boolean;
}

declare module "../store" {
  interface Kept {
    setup: Setup;
    [climb: `climb ${string}`]: Session;
  }
}

export const session = new Cell<Session | undefined>(undefined);
/** Absent too when the cliff has been changed so that the climb no longer fits it. */
export const turn = new Cell<Turn | undefined>(undefined);

async function settle(next: Session | undefined, now: Turn | undefined): Promise<void> {
  if (work.value) await keep(`climb ${work.value.id}`, next);
  [session.value, turn.value] = [next, now];
}

async function look(saved: Session | undefined): Promise<Turn | undefined> {
  const step = saved?.steps.at(-1);
  try {
    return saved && step && (await ask("act", saved.setup, step.climb, null, false));
  } catch (thrown) {
    if (thrown instanceof Refusal) return undefined;
    throw thrown;
  }
}

export async function start(setup: Setup): Promise<void> {
  const now = await ask("startClimb", setup, freshSeed());
  await settle({ setup, steps: [{ climb: now.climb, lines: [], isRoll: false }], rollsOn: false }, now);
  await treasure();
}

/** With no action and `rollOn`, makes every roll that is due. */
export function act(action: Action | null, rollOn = false): void {
  const offered = turn.value?.situation;
  attempt(async () => {
    const [saved, before] = [session.value, turn.value];
    // A second tap must not land on a roll that the referee has yet to see.
    if (!saved || !before || (before.situation !== offered && action?.do !== "set" && action?.do !== "answer")) return;
    const now = await ask("act", saved.setup, before.climb, action, rollOn || saved.rollsOn).catch(
      (thrown: unknown) => {
        // Draws the panel again, which puts back any number that was refused.
        turn.value = { ...before };
        throw thrown;
      },
    );
    const step = { climb: now.climb, lines: now.lines, isRoll: Boolean(before.situation.roll) };
    await settle({ ...saved, steps: [...saved.steps, step] }, now);
  });
}

export function stepBack(): void {
  attempt(async () => {
    if (!session.value || session.value.steps.length < 2) return;
    const earlier = { ...session.value, steps: session.value.steps.slice(0, -1) };
    await settle(earlier, await look(earlier));
  });
}

export function rollForMe(rollsOn: boolean): void {
  attempt(() => settle(session.value && { ...session.value, rollsOn }, turn.value));
}

export function end(): void {
  attempt(() => settle(undefined, undefined));
}

export function log({ steps }: Session): Line[] {
  return steps.flatMap((step) => step.lines);
}

/** The last choice, and all that has come of it. */
export function latest({ steps }: Session): Line[] {
  return steps.slice(steps.findLastIndex((step) => !step.isRoll)).flatMap((step) => step.lines);
}

/** Each cliff has its own climb. */
export function followWork(): void {
  let id: string | undefined;
  onChangeElsewhere(async () => {
    const saved = await recall(`climb ${work.value?.id ?? ""}`);
    if (isSame(saved, session.value)) return;
    turn.value = await look(saved);
    session.value = saved;
  });
  follow([cliff], () => {
    if (!work.value) return;
    if (id !== work.value.id) [id, session.value, turn.value] = [work.value.id, undefined, undefined];
    enqueue(async () => {
      const saved = await recall(`climb ${work.value?.id ?? ""}`);
      const kept = session.value ?? saved;
      [turn.value, session.value] = [await look(kept), kept];
    });
  });
}
