// What the next cliffs keep, or those of the range on show, and how every cliff is presented.

import { Cell, follow } from "../cell";
import { button, capitalised, field, h, iconButton, menu, part, refill } from "../dom";
import { ask } from "../engine/ask";
import type { Pin, Pins, Presentation } from "../engine/shapes";
import { attempt, enqueue } from "../notices";
import { adjustRange, openMapFile } from "../ranges";
import { present, setPins, tidied } from "../settings";
import { cliff, layer, menus, pins, range, shown } from "../state";

/** What a referee knows before there is a cliff. */
const FIRST: Pin[] = ["theme", "way", "goal", "holder", "height"];
const OTHERS: Pin[] = ["name", "landmark", "rock", "shape", "climate", "grade", "stocking", "seed", "edition"];
/** A range has its own seed and edition, and its cliffs their own names. */
const NOT_OF_A_RANGE: Pin[] = ["name", "seed", "edition"];
const LABELS: Partial<Record<Pin | keyof Presentation, string>> = {
  rules: "Rules of your game",
  theme: "Tone or theme",
  way: "Up or down",
  goal: "The goal",
  holder: "Held by",
};
const SPELLINGS: Record<string, string> = {
  d100: "d100",
  ose: "OSE",
  m: "Metres",
  ft: "Feet",
  "sea-cliff": "Sea cliff",
};
/** These are not rolled when they are left alone. */
const UNPINNED: Pins = { theme: "The usual", way: "The usual", stocking: "The usual", edition: "The newest" };

/** Why the pins will not do, if they will not. */
const fault = new Cell("");

const isOfRange = () => layer.value === "range";

function held(): Pins {
  return (isOfRange() ? openMapFile()?.pins : pins.value) ?? {};
}

function spelt(name: Pin | keyof Presentation, word: string): string {
  return (name === "grade" ? menus.value.grades[word] : undefined) ?? SPELLINGS[word] ?? capitalised(word);
}

function options(name: Pin | keyof Presentation): [string, string][] | undefined {
  return menus.value[name]?.map((word) => [word, spelt(name, word)]);
}

function pin(changes: Pins): void {
  attempt(() => {
    const next = tidied({ ...held(), ...changes });
    return isOfRange() ? adjustRange({ pins: next }).finally(render) : setPins(next);
  });
}

/** A bare number is in the chosen units, and stays so if they are changed. */
function withUnit(typed: string): string {
  return /\d\s*$/.test(typed) ? `${typed.trim()} ${shown.value.units ?? ""}` : typed;
}

function pinRow(name: Pin): HTMLElement {
  const value = held()[name] ?? "";
  const now = isOfRange() ? "" : (cliff.value?.facts[name] ?? "");
  const words = options(name);
  const unpinned = UNPINNED[name] ?? "Any";
  const set = (typed: string) => pin({ [name]: name === "height" ? withUnit(typed) : typed });
  const box = h("input", { value, placeholder: unpinned, onchange: () => set(box.value) });
  const toggle = iconButton("pin", `Pin ${name}`, () => set(value ? "" : now));
  Object.assign(toggle, { ariaPressed: String(Boolean(value)), disabled: !value && !now });
  const label = name === "grade" ? "Difficulty" : (LABELS[name] ?? capitalised(name));
  const brackets = now && name !== "name" ? ` (${name === "grade" ? spelt(name, now) : now.replace("-", " ")})` : "";
  return h("div.pin", {}, field(label + brackets, words ? menu([["", unpinned], ...words], value, set) : box), toggle);
}

function presenting(name: keyof Presentation): HTMLElement {
  const now = shown.value[name] ?? "";
  const choose = (word: string) => word && attempt(() => present({ [name]: word }));
  const words = options(name) ?? [];
  const control = typeof now === "string" ? menu(words, now, choose) : menu([...words, ["", "Your own"]], "", choose);
  return field(LABELS[name] ?? capitalised(name), control);
}

function render(): void {
  const offered = (names: Pin[]) => names.filter((name) => !(isOfRange() && NOT_OF_A_RANGE.includes(name)));
  const unpinAll = () => pin(Object.fromEntries(offered([...FIRST, ...OTHERS]).map((name) => [name, ""])));
  const hint = isOfRange()
    ? "These apply at once. Cliffs that you have worked on stay as they are."
    : "New cliff keeps what you choose. The pin keeps this cliff's, which is in brackets.";
  refill(
    part("options"),
    h("h2", {}, isOfRange() ? `Every cliff of ${range.value?.title ?? ""}` : "The next cliff"),
    h("div.grid", {}, presenting("rules"), presenting("units"), ...offered(FIRST).map(pinRow)),
    !isOfRange() && fault.value && h("p.fault", { role: "status" }, fault.value),
    h("p.stats", {}, hint),
    h("h2", {}, "In detail"),
    h("div.grid", {}, ...offered(OTHERS).map(pinRow)),
    h("div.row", {}, button("small", unpinAll, "Unpin all")),
    h("h2", {}, "The pictures"),
    h("div.grid", {}, presenting("style"), presenting("light"), presenting("paper")),
  );
}

async function checkPins(): Promise<void> {
  const said = (thrown: unknown) => capitalised(thrown instanceof Error ? thrown.message : "");
  fault.value = await ask("checkPins", pins.value).then(() => "", said);
}

export function showOptions(): void {
  follow([cliff, menus, shown, pins, fault, layer, range], render);
  follow([pins, shown], () => enqueue(checkPins));
}
