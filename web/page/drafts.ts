// Edits that have been begun, and neither saved nor cancelled.

import { Cell } from "./cell";
import type { Box, Presentation } from "./engine/shapes";
import { isSame, keep, recallAll } from "./store";

export interface Draft {
  /** The ids of the work, and of the entry. */
  work: string;
  entry: string;
  /** What the boxes were worded in. */
  shown: Presentation;
  boxes: Box[];
  /** For each box. */
  typed: string[];
}

declare module "./store" {
  interface Kept {
    [draft: `draft ${string}`]: Draft;
  }
}

export const drafts = new Cell<Draft[]>([]);

export async function readDrafts(): Promise<void> {
  const saved = await recallAll("draft ");
  const known = saved.map((draft) => drafts.value.find((own) => isSame(own, draft)) ?? draft);
  const isChanged = known.length !== drafts.value.length || known.some((draft) => !drafts.value.includes(draft));
  if (isChanged) drafts.value = known;
}

export function keepDraft(draft: Draft): Promise<void> {
  if (!drafts.value.includes(draft)) drafts.value = [...drafts.value, draft];
  return keep(`draft ${draft.work} ${draft.entry}`, draft);
}

export function dropDraft(draft: Draft): Promise<void> {
  drafts.value = drafts.value.filter((other) => other !== draft);
  return keep(`draft ${draft.work} ${draft.entry}`);
}
