// The referee's picture: which layer it shows, what is marked on it, and what a tap does.

import { read } from "./address";
import { Cell, follow } from "./cell";
import { part } from "./dom";
import { ask } from "./engine/ask";
import type { Cliff, Layer, Part, Range } from "./engine/shapes";
import type { Pair } from "./pair";
import { attempt, report } from "./notices";
import { openHex, workIn } from "./ranges";
import { keepThumbnail, shelf } from "./shelf";
import { type Framing, Stage } from "./stage/stage";
import { chosen, cliff, entry, key, layer, range, tab } from "./state";
import { act, turn } from "./play/session";
import { work } from "./work";

/** The topo's labels can be read at this scale. */
const LEGIBLE = 0.36;
/** A party wants to see more above it than below. */
const AHEAD_PX = 150;
const ZOOM_STEP = 1.7;

const pane = part("pane");
export const stage = new Stage(pane);
const painted = new Cell<{ of: Cliff | Range; layer: Layer; subject: unknown } | undefined>(undefined);

export const zooms = {
  in: () => stage.zoom(ZOOM_STEP),
  out: () => stage.zoom(1 / ZOOM_STEP),
  fit: () => stage.zoom(0),
};

let wanted: unknown[] = [];
/** Where each range was left, by its id. */
const framings = new Map<unknown, Framing>();

async function paint(): Promise<void> {
  const name = layer.value;
  const of = name === "range" ? range.value : cliff.value;
  const subject = name === "range" ? range.value?.id : work.value?.id;
  if (!of || (wanted[0] === of && wanted[1] === name)) return;
  wanted = [of, name];
  const paint = (part: Part, pixels: Pair) => ask("paint", name, part, pixels);
  if (painted.value?.layer === "range") framings.set(painted.value.subject, stage.framing);
  await stage.show({ size: of.size, paint }, subject === painted.value?.subject, framings.get(subject));
  painted.value = { of, layer: name, subject };
  pane.ariaLabel = `${"title" in of ? of.title : of.name}: ${name}. Arrow keys pan, and + and − zoom.`;
  performance.mark("painted");
  if (subject && name !== "hexes") await keepThumbnail(subject, stage.thumbnail());
}

function mark(): void {
  const name = painted.value?.layer ?? "topo";
  const others = { range: range.value?.spots, players: turn.value?.seen.trail };
  stage.mark((name === "range" || name === "players" ? others[name] : key.value?.spots[name]) ?? "");
}

function flag(): void {
  if (painted.value?.layer === "range" && range.value) stage.flag([...workIn(range.value.id).keys()]);
}

function point(): void {
  const now = painted.value?.of === cliff.value ? turn.value : undefined;
  stage.pin(now?.seen.at);
  if (now && tab.value === "table") {
    stage.highlight(now.situation.checklist?.ids.flatMap((id) => [id, `hex-${id}`]) ?? []);
    stage.reveal([now.seen.at[0], now.seen.at[1] - AHEAD_PX], LEGIBLE);
  } else if (tab.value === "draw") {
    stage.highlight(chosen.value ? [chosen.value] : []);
  } else {
    const at = stage.highlight(entry.value === "cliff" || tab.value !== "key" ? [] : [entry.value]);
    if (at) stage.reveal(at, LEGIBLE);
  }
}

function tap(id: string): void {
  const ways = tab.value === "table" ? turn.value?.situation.choices : undefined;
  const way = ways?.find((choice) => choice.id === id.replace("hex-", ""));
  if (painted.value?.layer === "range") attempt(() => openHex(id));
  else if (way) act(way.action);
  else read(id);
}

export function showPicture(): void {
  follow([cliff, range, layer], () => void paint().catch(report));
  follow([painted, key], mark);
  follow([painted, key, shelf], flag);
  follow([turn], () => {
    const isOffRoute = turn.value?.situation.checklist?.ids.some((id) => `hex-${id}` in (key.value?.entries ?? {}));
    if (isOffRoute && layer.value === "topo") layer.value = "hexes";
  });
  follow([turn], () => painted.value?.layer === "players" && mark());
  follow([painted, key, turn, entry, tab, chosen], point);
  pane.addEventListener("click", (event) => {
    event.preventDefault();
    const id = stage.target(event);
    if (id && tab.value !== "draw") tap(id);
  });
  for (const [name, onclick] of Object.entries(zooms)) part(`zoom-${name}`).onclick = onclick;
}
