// A form that takes an entry's place while it is edited.

import { button, field, form, h, menu } from "../dom";
import { type Draft, drafts, dropDraft, keepDraft } from "../drafts";
import { ask } from "../engine/ask";
import type { Box, Change } from "../engine/shapes";
import { attempt, enqueue } from "../notices";
import { drawer, shown } from "../state";
import { change, treasure, work } from "../work";

const MARKS =
  "What is in braces follows the names, rules and units. Add your own, like {S4} or {40 ft}. **Stars** make bold.";

/** A form lasts as long as its draft, so that nothing is rebuilt under the fingers that type in it. */
const forms = new WeakMap<Draft, HTMLFormElement>();

function control({ input }: Box, value: string): HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement {
  switch (input.kind) {
    case "menu":
      return menu(input.options, value);
    case "number":
      return h("input", { type: "number", min: String(input.least), max: String(input.most), required: true, value });
    case "prose":
      return h("textarea", { value, rows: 4 });
    case "line":
      return h("input", { value });
  }
}

export async function beginEditing(entry: string): Promise<void> {
  if (!work.value || draftOf(entry)) return;
  const boxes = await ask("form", entry);
  const draft = { work: work.value.id, entry, shown: shown.value, boxes, typed: boxes.map(({ value }) => value) };
  await keepDraft(draft);
  drawer.value = "high";
  forms.get(draft)?.querySelector<HTMLElement>("input, textarea, select")?.focus();
}

export function draftOf(entry: string): Draft | undefined {
  return drafts.value.find((draft) => draft.work === work.value?.id && draft.entry === entry);
}

function close(draft: Draft): Promise<void> {
  drawer.value = "half";
  return dropDraft(draft);
}

/** Only the boxes that were changed are written, so the rest keep whatever has happened to them meanwhile. */
async function save(entry: string): Promise<void> {
  const draft = draftOf(entry);
  if (!draft) return;
  const changes = draft.boxes.flatMap(({ pointer, value }, at): Change[] => {
    const typed = draft.typed[at] ?? value;
    return typed === value ? [] : [[pointer, typed]];
  });
  if (changes.length) await change(await ask("edit", entry, changes, draft.shown));
  await close(draft);
}

function build(draft: Draft, title: string): HTMLFormElement {
  const boxes = draft.boxes.map((box, at) => ({ box, input: control(box, draft.typed[at] ?? "") }));
  const groups = [...new Set(boxes.map(({ box }) => box.group))].map((group) => {
    const fields = boxes.filter(({ box }) => box.group === group).map(({ box, input }) => field(box.label, input));
    return h("fieldset", {}, h("legend", {}, group || `Editing ${title}`), ...fields);
  });
  const cancel = () => void close(draft);
  const editor = form(
    "editor",
    () => attempt(() => save(draft.entry)),
    ...groups,
    boxes.some(({ box }) => box.input.kind === "prose") && h("p.stats", {}, MARKS),
    h("div.row.pinned-down", {}, h("button.primary", {}, "Save"), button("", cancel, "Cancel")),
  );
  editor.oninput = () => {
    draft.typed = boxes.map(({ input }) => input.value);
    void keepDraft(draft);
    if (!work.value?.isKept) enqueue(treasure);
  };
  editor.addEventListener("keydown", ({ key }) => key === "Escape" && cancel());
  return editor;
}

export function editorOf(draft: Draft, title: string): HTMLFormElement {
  const editor = forms.get(draft) ?? build(draft, title);
  forms.set(draft, editor);
  return editor;
}
