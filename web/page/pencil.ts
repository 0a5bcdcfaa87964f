// Drawing on the topo with a finger or a mouse. What each stroke does is the library's affair.

import { Cell, follow } from "./cell";
import { part } from "./dom";
import { ask } from "./engine/ask";
import type { Drawing, End, Stroke } from "./engine/shapes";
import type { Pair } from "./pair";
import { attempt, enqueue } from "./notices";
import { stage } from "./picture";
import { distance, each } from "./stage/camera";
import type { Grab } from "./stage/gestures";
import { chosen, cliff, layer, tab } from "./state";
import { change, work } from "./work";

export type Tool = "move" | "stance" | "pitch";

export const tool = new Cell<Tool>("move");
export const drawing = new Cell<Drawing | undefined>(undefined);

/** The first of the two taps that draw a pitch. */
const begun = new Cell<Pair | undefined>(undefined);
/** The lines that follow a finger. They stay until the stroke has been made. */
const following = new Cell<[Pair, Pair][]>([]);

const isDrawing = () => tab.value === "draw" && layer.value !== "range";

export function makeStroke(stroke: Stroke): void {
  const on = work.value?.id;
  attempt(async () => {
    try {
      if (on !== work.value?.id) return;
      const { cliff, subject } = await ask("draw", stroke);
      chosen.value = subject ?? undefined;
      await change(cliff);
    } finally {
      following.value = [];
    }
  });
}

function metres({ origin, pixels_per_metre }: Drawing, [x, y]: Pair): Pair {
  return [(x - origin[0]) / pixels_per_metre, (origin[1] - y) / pixels_per_metre];
}

function stanceNear({ stances }: Drawing, at: Pair): Drawing["stances"][number] | undefined {
  const near = stances.filter((stance) => distance(stance.at, at) <= stage.reach);
  return near.sort((a, b) => distance(a.at, at) - distance(b.at, at))[0];
}

function join(now: Drawing, from: Pair, to: Pair): void {
  const end = (at: Pair): End => {
    const stance = stanceNear(now, at);
    return stance ? { stance: stance.id } : { at: metres(now, at) };
  };
  makeStroke({ do: "add-pitch", from: end(from), to: end(to) });
}

function grab(at: Pair): Grab | undefined {
  const now = drawing.value;
  if (!now || !isDrawing()) return undefined;
  const stance = stanceNear(now, at);
  const snapped = (point: Pair) => stanceNear(now, point)?.at ?? point;
  const dragging = (lines: (to: Pair) => [Pair, Pair][], finish: (to: Pair) => void): Grab => ({
    move: (to) => (following.value = lines(to)),
    drop: (to) => {
      if (to) finish(to);
      else following.value = [];
    },
  });
  if (tool.value === "pitch") {
    return dragging(
      (to) => [[snapped(at), snapped(to)]],
      (to) => {
        begun.value = undefined;
        join(now, at, to);
      },
    );
  }
  if (!stance) return undefined;
  // It moves by as much as the finger does, and does not jump under it.
  const moved = (to: Pair) => each((axis) => stance.at[axis] + to[axis] - at[axis]);
  const farEnds = now.pitches.flatMap(({ places, ends }) =>
    places.includes(stance.id) ? [ends[places[0] === stance.id ? 1 : 0]] : [],
  );
  return dragging(
    (to) => [...farEnds, moved(to)].map((end) => [end, moved(to)]),
    (to) => makeStroke({ do: "move-stance", id: stance.id, to: metres(now, moved(to)) }),
  );
}

function tap(click: MouseEvent): void {
  const now = drawing.value;
  if (!now || !isDrawing()) return;
  const at = stage.under(click);
  const stance = stanceNear(now, at);
  // A click from the keyboard has no place, and only chooses.
  if (tool.value === "move" || click.detail === 0) {
    chosen.value = stage.target(click);
  } else if (tool.value === "stance") {
    if (stance) chosen.value = stance.id;
    else makeStroke({ do: "add-stance", at: metres(now, at) });
  } else {
    const from = begun.value;
    begun.value = from ? undefined : (stance?.at ?? at);
    if (from && distance(from, at) > stage.reach) join(now, from, at);
  }
}

function shape(name: string, style: string, attributes: Record<string, number>, text = ""): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, String(value));
  element.setAttribute("class", style);
  element.append(text);
  return element;
}

export function lengthOf(now: Drawing, [from, to]: [Pair, Pair]): string {
  return now.lengths[Math.round(distance(from, to) / now.pixels_per_metre)] ?? "";
}

/** A line with its length, which is marked if it is outside the usual spacing. */
function measured(now: Drawing, [from, to]: [Pair, Pair]): SVGElement[] {
  const length = distance(from, to) / now.pixels_per_metre;
  const style = length < now.spacing_m[0] || length > now.spacing_m[1] ? "odd" : "";
  const [x, y] = each((axis) => (from[axis] + to[axis]) / 2);
  if (length === 0) return [];
  return [
    shape("line", style, { x1: from[0], y1: from[1], x2: to[0], y2: to[1] }),
    shape("text", style, { x, y }, lengthOf(now, [from, to])),
  ];
}

function sketch(): void {
  const now = drawing.value;
  if (!now || !isDrawing()) return stage.pencil.replaceChildren();
  const lines = following.value.length ? following.value : now.odd_gaps.map(({ ends }) => ends);
  const tips = [begun.value, following.value[0]?.[1]].flatMap((at) => (at ? [at] : []));
  stage.pencil.replaceChildren(
    ...lines.flatMap((line) => measured(now, line)),
    ...tips.map(([cx, cy]) => shape("circle", "", { cx, cy, r: stage.reach / 2 })),
  );
}

export function takeUpPencil(): void {
  stage.grab = grab;
  part("pane").addEventListener("click", tap);
  follow([cliff, tab], () => {
    if (tab.value !== "draw" || !cliff.value) return void (drawing.value = undefined);
    if (layer.value !== "hexes") layer.value = "topo";
    enqueue(async () => (drawing.value = await ask("drawing")));
  });
  follow([tool, tab, cliff], () => (begun.value = undefined));
  follow([tool, tab], () => (part("pane").dataset["tool"] = tab.value === "draw" ? tool.value : ""));
  follow([drawing, following, begun, layer], sketch);
}
