// Passing a cliff on, and bringing things in.

import { addressOf } from "../address";
import { restore, saveEverything } from "../backup";
import { Cell, follow } from "../cell";
import { button, capitalised, type Child, download, field, fold, form, h, menu, part, refill, tick } from "../dom";
import { take, takeAny } from "../intake";
import { attempt, enqueue, note, report, warn } from "../notices";
import { isReadyOffline } from "../offline";
import { openLink } from "../opening";
import { understood } from "../own-tables";
import { print } from "../press";
import { nextReading, ranges, rollRange } from "../ranges";
import { readShelf, readThumbnails, shelf, thumbnails } from "../shelf";
import { cliff, key, menus, range, shown, tab, tables, turnTo } from "../state";
import { ownTables } from "./own-tables";
import { readingBoxes } from "./range";
import { shelves } from "./shelf";

const EVERYTHING = "all.zip";
const SHEETS: Record<string, string> = {
  "cliff.pdf": "Print booklet",
  [EVERYTHING]: "All of these",
  "cliff.html": "Offline page",
  "topo.png": "Referee's topo",
  "players.png": "Players' picture",
  "hexmap.png": "Hex map",
  "key.md": "Key",
  "encounters.md": "Encounter table",
  "cliff.json": "Cliff file",
  "topo.svg": "Topo as vectors",
  "players.svg": "Players' as vectors",
  "hexmap.svg": "Hexes as vectors",
  "hexes.csv": "Hex key",
  "scouted.png": "Scouted routes",
  "vtt.png": "Battle map",
  "players.jpg": "Players', smaller",
  "vtt.jpg": "Battle map, smaller",
  "foundry.zip": "Foundry module",
};

/** They outlast the panel, which may be filled again while a file is being chosen. */
const choosers: Record<string, HTMLInputElement> = {};
/** The id of the place that battle maps are of. */
const around = new Cell("");
const lendsRules = new Cell(true);
/** The sheets that are being made. */
const printing = new Cell<string[]>([]);

/** Another cliff may have no such place. */
function chosenPlace(): string | undefined {
  return key.value?.places.find(([id]) => id === around.value)?.[0];
}

function placeMenu(): HTMLElement {
  const places = (key.value?.places ?? []).toSorted((a, b) => Number(b[2]) - Number(a[2]));
  const options = places.map(([id, name, isFight]): [string, string] => [
    id,
    capitalised(name) + (isFight ? ": a fight is likely" : ""),
  ]);
  const whole: [string, string] = ["", "The whole face, for hexes"];
  const choice = menu([whole, ...options], chosenPlace() ?? "", (id) => (around.value = id));
  return field("Battle map of (a place has 5 ft squares)", choice);
}

async function save(sheet: string): Promise<void> {
  const place = chosenPlace();
  const name = [cliff.value?.slug, sheet.startsWith("vtt.") && place, sheet].filter(Boolean).join("-");
  printing.value = [...printing.value, sheet];
  try {
    const { file, notes } = await print(sheet, {}, place);
    download(name, file);
    warn(notes);
  } finally {
    printing.value = printing.value.filter((other) => other !== sheet);
  }
}

function sharing(link: string): Child[] {
  const isUsual = (["rules", "units"] as const).every((name) => shown.value[name] === menus.value[name]?.[0]);
  const box = h("input", {
    value: addressOf(link, lendsRules.value && !isUsual ? shown.value : {}),
    readOnly: true,
    onfocus: () => box.select(),
  });
  const copy = async () => {
    box.select();
    try {
      await navigator.clipboard.writeText(box.value);
      note("Link copied.");
    } catch {
      note("The link is selected: copy it from the box.");
    }
  };
  return [
    h(
      "div.row.inline",
      {},
      field("Link to this cliff", box),
      button("primary", () => void copy(), "Copy"),
    ),
    !isUsual && tick("With my rules and units", lendsRules.value, (checked) => (lendsRules.value = checked)),
    h("p.stats", {}, "It shows every secret. Give your players the players' picture instead."),
  ];
}

function sheetButton(sheet: string): HTMLElement {
  // It takes its turn, so as to print the cliff as it will then be, but nothing waits for it.
  const order = () => attempt(() => Promise.resolve(void save(sheet).catch(report)));
  const state = h("small", {}, printing.value.includes(sheet) ? `Making ${sheet}…` : sheet);
  return button("sheet-file", order, h("b", {}, SHEETS[sheet] ?? sheet), state);
}

function chooser(label: string, multiple: boolean, use: (files: File[]) => Promise<unknown>): HTMLElement {
  const input = (choosers[label] ??= document.body.appendChild(h("input", { type: "file", multiple, hidden: true })));
  input.onchange = () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    attempt(() => use(files));
  };
  return button("", () => input.click(), label);
}

function mapReading(): HTMLElement {
  return fold(
    "If a map is refused",
    h("p.stats", {}, "Name a spreadsheet's columns, or the terrain that earns a cliff, and open the map again."),
    ...readingBoxes(nextReading.value, (typed) => (nextReading.value = typed)),
  );
}

function opening(): Child[] {
  const code = h("input", { required: true, autocapitalize: "characters", spellcheck: false });
  const open = () => attempt(() => openLink(code.value).then(() => turnTo("key")));
  return [
    form("row.inline", open, field("Share code or link", code), h("button", {}, "Open")),
    h("p.stats", {}, "Or drop in a cliff file, a referee's PNG, a sketch, your own tables or a hex-crawl map."),
    h(
      "div.row",
      {},
      chooser("Open a file", true, takeAny),
      chooser("Add tables", true, (files) => take(files, "tables")),
      chooser("Open a map", false, (files) => take(files, "map")),
      button("", () => attempt(rollRange), "Roll a range"),
      button("", () => location.assign("mountain.html"), "Roll a mountain"),
    ),
    mapReading(),
  ];
}

function safekeeping(): Child[] {
  const restoreEach = (files: File[]) => Promise.all(files.map(restore));
  return [
    h("p.stats", {}, "Your work is in this browser alone. One file holds every cliff, climb, range, table and party."),
    h(
      "div.row",
      {},
      button("", () => attempt(saveEverything), "Save everything"),
      chooser("Restore", false, restoreEach),
    ),
  ];
}

function render(): void {
  const offline = isReadyOffline.value ? "Ready to use offline. " : "Not yet ready to use offline. ";
  refill(
    part("files"),
    h("h2", {}, "Share"),
    ...sharing(cliff.value?.link ?? ""),
    h("h2", {}, "Download"),
    h("div.grid", {}, ...menus.value.sheets.toSpliced(1, 0, EVERYTHING).map(sheetButton)),
    placeMenu(),
    h("h2", {}, "Open"),
    ...opening(),
    ...ownTables(),
    h("h2", {}, "Keep it safe"),
    ...safekeeping(),
    ...shelves(),
    h("p.stats.colophon", {}, offline, h("a", { href: "licences.txt" }, "Licences")),
  );
}

export function showFiles(): void {
  const cells = [tab, cliff, key, menus, shown, tables, shelf, ranges, range, thumbnails, printing, lendsRules];
  follow([...cells, understood, isReadyOffline], () => tab.value === "files" && render());
  follow([tab, shelf, ranges], () => tab.value === "files" && enqueue(() => readShelf().then(readThumbnails)));
}
