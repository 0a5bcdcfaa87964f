// The drawing tools, and what can be changed of the chosen stance or pitch.

import { read } from "../address";
import { follow } from "../cell";
import { button, capitalised, type Child, field, h, menu, part, refill } from "../dom";
import { ask } from "../engine/ask";
import type { Drawing, End, Stroke } from "../engine/shapes";
import { attempt } from "../notices";
import { seeded } from "../opening";
import { drawing, lengthOf, makeStroke, takeUpPencil, tool, type Tool } from "../pencil";
import { chosen, pins } from "../state";
import { begin } from "../work";

const TOOLS: Record<Tool, { label: string; hint: string }> = {
  move: { label: "Move", hint: "Drag a stance. Tap a stance or a pitch to change it." },
  stance: { label: "Add stance", hint: "Tap the rock where a party can stop." },
  pitch: {
    label: "Add pitch",
    hint: "Drag from one place to another, or tap both. The ground and the sky count, and open rock gains a stance.",
  },
};
const ENDS: Record<string, string> = { ground: "the foot", summit: "the top" };

function choice<Word extends string>(label: string, words: Word[], now: Word, stroke: (word: Word) => Stroke): Child {
  const options = [...new Set([...words, now])].map((word): [string, string] => [word, capitalised(word)]);
  return field(
    label,
    menu(options, now, (word) => makeStroke(stroke(word as Word))),
  );
}

/** The same as drawing a pitch, for a keyboard. */
function joining(now: Drawing, id: string): Child {
  const others = now.stances.filter((other) => other.id !== id).map((other): [string, string] => [other.id, other.id]);
  const end = (stance: string): End => ({ stance });
  const join = (other: string) => makeStroke({ do: "add-pitch", from: end(id), to: end(other) });
  return others.length > 0 && field("Add a pitch to", menu([["", "…"], ...others], "", join));
}

function details(now: Drawing): Child[] {
  const stance = now.stances.find(({ id }) => id === chosen.value);
  const pitch = now.pitches.find(({ id }) => id === chosen.value);
  const subject = stance ?? pitch;
  if (!subject) return [h("p.stats", {}, TOOLS[tool.value].hint)];
  const { id, name } = subject;
  return [
    h(
      "div.row.inline.subject",
      {},
      button("line", () => read(id), h("span.label", {}, id), name || "Write its entry"),
      button("small", () => makeStroke({ do: "remove", id }), "Remove"),
    ),
    h(
      "div.grid",
      {},
      stance && choice("Kind", now.stance_kinds, stance.kind, (kind) => ({ do: "stance-kind", id, kind })),
      stance && joining(now, id),
      pitch && choice("Feature", now.features, pitch.feature, (feature) => ({ do: "feature", id, feature })),
      pitch && choice("Kind", now.pitch_kinds, pitch.kind, (kind) => ({ do: "pitch-kind", id, kind })),
    ),
  ];
}

function remarks(now: Drawing): Child[] {
  const usual = now.spacing_m.map((metres) => now.lengths[metres]).join(" to ");
  const gaps = now.odd_gaps.map(
    ({ places, ends }) => `${places.map((id) => ENDS[id] ?? id).join(" to ")} is ${lengthOf(now, ends)}`,
  );
  return [
    !now.has_route && !now.is_blank_wall && h("p.fault", {}, "No pitches lead from the foot to the top."),
    gaps.length > 0 && h("p.stats.gaps", {}, `Stances are usually ${usual} apart. Here, ${gaps.join(", ")}.`),
  ];
}

function blankWall(): void {
  attempt(async () => {
    await begin(await ask("blankWall", seeded(pins.value)));
    tool.value = "pitch";
  });
}

function render(): void {
  const now = drawing.value;
  if (!now) return;
  const tools = (Object.keys(TOOLS) as Tool[]).map((name) => {
    const choose = () => {
      tool.value = name;
      chosen.value = undefined;
    };
    return Object.assign(button("small", choose, TOOLS[name].label), { ariaPressed: String(tool.value === name) });
  });
  const stock = () => makeStroke({ do: "stock" });
  refill(
    part("draw"),
    h(
      "div.row.inline",
      {},
      h("div.switch", { role: "group", ariaLabel: "Tool" }, ...tools),
      now.is_blank_wall && button("small.primary", stock, "Stock it"),
    ),
    ...details(now),
    ...remarks(now),
    h(
      "div.row.inline",
      {},
      button("small", blankWall, "Blank wall"),
      h("small", {}, "Bare rock to draw on. Stock it fills in the rest."),
    ),
  );
}

export function showDraw(): void {
  takeUpPencil();
  follow([drawing, tool, chosen], render);
}
