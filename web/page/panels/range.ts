// A range's gazetteer: its first page, its massifs, and its cliffs as a list.

import { button, capitalised, type Child, field, fold, form, h } from "../dom";
import type { MapFile } from "../engine/engine";
import type { Range } from "../engine/shapes";
import { attempt } from "../notices";
import { adjustRange, closeRange, openHex, openMapFile, reseedRange, savePlayersMap, workIn } from "../ranges";

type Reading = MapFile["reading"];

/** Boxes for how a map is read. `change` is given all that they hold. */
export function readingBoxes(reading: Reading, change: (reading: Reading) => void): Child[] {
  const hex = h("input", { value: reading.hex_column ?? "" });
  const terrain = h("input", { value: reading.terrain_column ?? "" });
  const words = h("input", { value: reading.terrain?.join(", ") ?? "" });
  const which = h("input", { value: reading.map ?? "" });
  const oninput = () => {
    const listed = words.value.split(",").flatMap((word) => word.trim() || []);
    change({
      ...(hex.value.trim() && { hex_column: hex.value.trim() }),
      ...(terrain.value.trim() && { terrain_column: terrain.value.trim() }),
      ...(which.value.trim() && { map: which.value.trim() }),
      ...(listed.length > 0 && { terrain: listed }),
    });
  };
  for (const box of [hex, terrain, words, which]) box.oninput = oninput;
  return [
    h("div.grid", {}, field("Hex column", hex), field("Terrain column", terrain)),
    field("Terrain words, with commas", words),
    field("Which map of a note or workbook", which),
  ];
}

function rereading(map: MapFile): HTMLElement {
  let { reading } = map;
  const said = map.reading.terrain?.length ? `Cliffs are on: ${map.reading.terrain.join(", ")}` : "If it is misread";
  return fold(
    said,
    form(
      "",
      () => attempt(() => adjustRange({ reading })),
      ...readingBoxes(reading, (typed) => (reading = typed)),
      h("div.row", {}, h("button", {}, "Read it again")),
    ),
  );
}

function row(
  { hex, name, part, peak, rock, height, stocking }: Range["mountains"][number],
  worked?: string,
): HTMLElement {
  const about = capitalised([worked ?? name, rock, height].filter(Boolean).join(" · "));
  const aside = worked ? " your work" : stocking === "full" && " adventure site";
  const words = h("span", {}, about, aside && h("b.aside", {}, aside));
  return h(
    "li",
    {},
    button("line", () => attempt(() => openHex(hex)), h("span.label", {}, hex), words),
    part.length > 0 && h("p.stats", {}, part.join(" ")),
    peak && h("p.stats", {}, "Great peak: ", h("a", { href: `mountain.html#${peak[1]}` }, peak[0])),
  );
}

/** A link in the guide opens a hex's cliff, or scrolls to a section. */
function guide({ guide, mountains }: Range): HTMLElement {
  const page = h("div.entry.guide", { innerHTML: guide });
  const sections = new Map([...page.querySelectorAll("section")].map((section) => [section.id, section]));
  // The guide's ids are not the page's to hold.
  sections.forEach((section) => section.removeAttribute("id"));
  page.onclick = (event) => {
    const id = (event.target as Element).closest("a")?.getAttribute("href")?.slice(1);
    if (!id) return;
    event.preventDefault();
    event.stopPropagation();
    const mountain = mountains.find(({ anchor }) => anchor === id);
    if (mountain) attempt(() => openHex(mountain.hex));
    else sections.get(id)?.scrollIntoView();
  };
  return page;
}

export function gazetteer(range: Range & { id: string }): Child[] {
  const { id, title, byline, count, mountains } = range;
  const map = openMapFile();
  const seed = h("input", { value: map?.pins.seed ?? "", required: true });
  const hex = h("input", { required: true, placeholder: mountains[0]?.hex ?? "" });
  const reseed = () => attempt(() => reseedRange(seed.value.trim()));
  const open = () => attempt(() => openHex(hex.value));
  const worked = workIn(id);
  return [
    h("div.title", {}, h("h1", {}, title), h("p", {}, h("i", {}, byline))),
    h("p", {}, "Tap a mountain to open its cliff. While the range is on show, Options sets all of its cliffs."),
    form("row.inline", reseed, field("Range seed", seed), h("button", {}, "Redraw")),
    form("row.inline", open, field("Hex number", hex), h("button", {}, "Open")),
    map && rereading(map),
    h(
      "div.row",
      {},
      button("", () => attempt(savePlayersMap), "Save the players' map"),
    ),
    guide(range),
    h("h2", {}, "The hexes"),
    h("ul.list", {}, ...mountains.map((mountain) => row(mountain, worked.get(mountain.hex)))),
    count > mountains.length &&
      h("p.stats", {}, `These are the first ${mountains.length}. Open any other by its number.`),
    h(
      "div.row",
      {},
      button("", () => attempt(closeRange), "Close this range"),
    ),
    h("p.stats", {}, "It stays under Files."),
  ];
}
