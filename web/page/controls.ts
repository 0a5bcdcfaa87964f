// The controls that are always there: tabs, layers, the roll button, shortcuts and dropping.

import { address, read } from "./address";
import { follow } from "./cell";
import { part } from "./dom";
import type { Layer } from "./engine/shapes";
import { takeAny } from "./intake";
import { attempt } from "./notices";
import { roll } from "./opening";
import { zooms } from "./picture";
import { cliff, drawer, layer, pins, range, tab, TABS, turnTo } from "./state";
import { stepBack, turn } from "./play/session";
import { travel, work } from "./work";

const LAYERS: Layer[] = ["topo", "hexes", "players", "range"];

function rollAnother(): void {
  // A pin is taken when its box is left, and on iOS a tap on a button does not leave it.
  document.querySelector<HTMLElement>("#options input:focus")?.blur();
  attempt(() => roll());
}

function showLayer(name: Layer): void {
  if (name !== "range" || range.value) layer.value = name;
  if (drawer.value === "high") drawer.value = "half";
}

function undo(): void {
  if (tab.value === "table" && turn.value) stepBack();
  else attempt(() => travel("past"));
}

const redo = () => attempt(() => travel("future"));

const SHORTCUTS: Record<string, () => void> = {
  n: rollAnother,
  "+": zooms.in,
  "=": zooms.in,
  "-": zooms.out,
  "0": zooms.fit,
  escape: () => read("cliff"),
  "ctrl z": undo,
  "ctrl shift z": redo,
  "ctrl y": redo,
  ...Object.fromEntries(LAYERS.map((name, at) => [at + 1, () => showLayer(name)])),
};

function press(event: KeyboardEvent): void {
  const isTyping = (event.target as Element).matches("input:not([type=checkbox]), textarea, select, .editor *");
  const held = event.ctrlKey || event.metaKey ? `ctrl ${event.shiftKey ? "shift " : ""}` : "";
  const shortcut = SHORTCUTS[held + event.key.toLowerCase()];
  // While the climb wants a total, a digit is meant for that.
  const isTotal = /^\d$/.test(event.key) && tab.value === "table" && Boolean(turn.value?.situation.roll);
  if (isTotal && !isTyping) part("table").querySelector<HTMLElement>(".now input[type=number]:not(:focus)")?.focus();
  if (!shortcut || isTotal || isTyping || event.altKey || event.repeat) return;
  event.preventDefault();
  shortcut();
}

function acceptDrops(): void {
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    part("drop").hidden = false;
  });
  part("drop").addEventListener("dragleave", () => (part("drop").hidden = true));
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    part("drop").hidden = true;
    const files = [...(event.dataTransfer?.files ?? [])];
    attempt(() => takeAny(files));
  });
}

/** The climb has an undo of its own. */
function showUndo(): void {
  part("undo").onclick = undo;
  part("redo").onclick = redo;
  follow([work, tab, layer], () => {
    const { past = [], future = [] } = work.value ?? {};
    part("undo").toggleAttribute("disabled", !past.length);
    part("redo").toggleAttribute("disabled", !future.length);
    part("changes").hidden = past.length + future.length === 0 || tab.value === "table" || layer.value === "range";
  });
}

export function showControls(): void {
  part("roll").onclick = rollAnother;
  part("grip").onclick = () => (drawer.value = drawer.value === "high" ? "half" : "high");
  for (const name of LAYERS) part(`layer-${name}`).onclick = () => showLayer(name);
  for (const name of TABS) {
    part(`tab-${name}`).onclick = () => {
      if (tab.value === name && drawer.value !== "low") drawer.value = "low";
      else turnTo(name);
    };
  }
  follow([tab, drawer, layer, range, pins, cliff], () => {
    for (const name of LAYERS) part(`layer-${name}`).ariaPressed = String(layer.value === name);
    for (const name of TABS) {
      part(name).hidden = tab.value !== name;
      part(`tab-${name}`).ariaPressed = String(tab.value === name);
    }
    part("layer-range").hidden = !range.value;
    part("desk").dataset["drawer"] = drawer.value;
    part("grip").ariaExpanded = String(drawer.value === "high");
    part("pinned").textContent = String(Object.keys(pins.value).length || "");
  });
  follow([layer, tab, range], address);
  showUndo();
  follow([cliff], () => {
    if (cliff.value) document.title = `${(part("spoken").textContent = cliff.value.name)} · cragsmith`;
  });
  addEventListener("keydown", press);
  acceptDrops();
}
