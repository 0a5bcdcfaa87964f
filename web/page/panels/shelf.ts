// The lists of ranges and of earlier cliffs.

import { button, type Child, h, iconButton } from "../dom";
import { attempt } from "../notices";
import { ranges, removeRange, type ShelvedRange, showRange } from "../ranges";
import { forget, shelf, thumbnails } from "../shelf";
import { range } from "../state";
import { resume, work } from "../work";

interface Row {
  id: string;
  name: string;
  lines: Child[];
  isOpen: boolean;
  open: () => Promise<unknown>;
  /** What to ask, and what to do then. */
  removal?: [string, () => Promise<void>];
}

function row({ id, name, lines, isOpen, open, removal }: Row): HTMLElement {
  const src = thumbnails.value[id];
  const picture = src ? h("img.thumbnail", { src, alt: "" }) : h("span.thumbnail");
  const words = h("span", {}, h("b", {}, name), ...lines.map((line) => line && h("small", {}, line)));
  return h(
    "li",
    { ariaCurrent: isOpen ? "true" : null },
    button("line", () => attempt(open), picture, words),
    removal && iconButton("close", `Remove ${name}`, () => confirm(removal[0]) && attempt(removal[1])),
  );
}

function cliffRow({ id, name, about, home, isKept, isClimbing }: (typeof shelf.value)[number]): HTMLElement {
  const isOpen = id === work.value?.id;
  const state = isClimbing ? "Climb under way" : isKept && "Kept";
  return row({
    id,
    name,
    lines: [about, home && `Hex ${home.hex} of ${home.title}`, state && h("b.aside", {}, state)],
    isOpen,
    open: () => resume(id, isOpen ? "replaceState" : "pushState"),
    removal: isKept && !isOpen ? [`Remove ${name}, with its edits and its climb?`, () => forget(id)] : undefined,
  });
}

function rangeRow(shelved: ShelvedRange): HTMLElement {
  const { id, title, map } = shelved;
  return row({
    id,
    name: title,
    lines: [`Seed ${map.pins.seed ?? ""} · edition ${map.pins.edition ?? ""}`],
    isOpen: id === range.value?.id,
    open: () => showRange(shelved),
    removal: [`Remove ${title}, with its map and its seed? Cliffs that you worked on stay.`, () => removeRange(id)],
  });
}

export function shelves(): Child[] {
  return [
    ranges.value.length > 0 && h("h2", {}, "Ranges"),
    h("ul.list.ranges", {}, ...ranges.value.map(rangeRow)),
    h("h2", {}, "Earlier cliffs"),
    h("ul.list.cliffs", {}, ...shelf.value.map(cliffRow)),
  ];
}
