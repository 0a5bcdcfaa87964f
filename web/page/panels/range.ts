// The cliffs of a range, as a list.

import { button, capitalised, type Child, field, fold, form, h } from "../dom";
import type { MapFile } from "../engine/engine";
import type { Range } from "../engine/shapes";
import { attempt } from "../notices";
import { adjustRange, closeRange, openHex, openMapFile, reseedRange } from "../ranges";
import { lastSeen } from "../shelf";

const MOST_LISTED = 500;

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

function row({ hex, label, rock, height, stocking }: Range["mountains"][number], worked?: string): HTMLElement {
  const about = capitalised([worked ?? label, rock, height].filter(Boolean).join(" · "));
  const aside = worked ? " your work" : stocking === "full" && " adventure site";
  const words = h("span", {}, about, aside && h("b.aside", {}, aside));
  return h(
    "li",
    {},
    button("line", () => attempt(() => openHex(hex)), h("span.label", {}, hex), words),
  );
}

export function gazetteer({ id, title, byline, mountains }: Range & { id: string }): Child[] {
  const map = openMapFile();
  const seed = h("input", { value: map?.pins.seed ?? "", required: true });
  const hex = h("input", { required: true, placeholder: mountains[0]?.hex ?? "" });
  const reseed = () => attempt(() => reseedRange(seed.value.trim()));
  const open = () => attempt(() => openHex(hex.value));
  const worked = lastSeen().filter(({ isKept, home }) => isKept && home?.range === id);
  const nameAt = (hex: string) => worked.find(({ home }) => home?.hex === hex)?.name;
  return [
    h("div.title", {}, h("h1", {}, title), h("p", {}, h("i", {}, byline))),
    h("p", {}, "Tap a mountain to open its cliff. While the range is on show, Options sets all of its cliffs."),
    form("row.inline", reseed, field("Range seed", seed), h("button", {}, "Redraw")),
    form("row.inline", open, field("Hex number", hex), h("button", {}, "Open")),
    map && rereading(map),
    h("ul.list", {}, ...mountains.slice(0, MOST_LISTED).map((mountain) => row(mountain, nameAt(mountain.hex)))),
    mountains.length > MOST_LISTED &&
      h("p.stats", {}, `These are the first ${MOST_LISTED}. Open any other by its number.`),
    h(
      "div.row",
      {},
      button("", () => attempt(closeRange), "Close this range"),
    ),
    h("p.stats", {}, "It stays under Files."),
  ];
}
