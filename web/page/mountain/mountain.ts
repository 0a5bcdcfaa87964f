// The mountain page: rolling one, opening one, and its picture, key and files. The address holds its code.

import type { MountainRecipe, Peak, PeakMenus } from "../../target/bindings/mountain-shapes";
import { addressOf, type Step } from "../address";
import { button, download, field, fold, form, h, menu, part, refill } from "../dom";
import { freshSeed, within } from "../engine/ask";
import { warn } from "../notices";
import { goOffline } from "../offline";
import { keep, recall } from "../store";
import { askPeak, attempt } from "./ask";
import { chooser, menus, read, readOwn, shown, showOwn } from "./own";
import { showExpedition } from "./trek";

const PICTURES = Object.entries({ "mountain.png": "Routes", "scouted.png": "Scouted", "players.png": "Players" });
const METRES_IN_A_FOOT = 0.3048;
const RECENT_PLOTS = 20;

let peak: Peak | undefined;
let peakMenus: PeakMenus;
/** What the referee has typed or chosen for the next mountain. */
const asked: Record<string, string> = {};
const picture = h("img", { alt: "" });

async function draw(sheet: string): Promise<void> {
  const drawn = URL.createObjectURL(await askPeak("print", sheet));
  URL.revokeObjectURL(picture.src);
  Object.assign(picture, { src: drawn, alt: peak?.name });
}

/** A mountain with no code lives in its step of the history. */
async function show(opened: Peak, step: Step = "pushState", expedition?: string): Promise<void> {
  peak = opened;
  history[step](opened.file, "", addressOf(opened.code ?? "", shown));
  document.title = `${opened.name} · cragsmith`;
  part("peak-key").innerHTML = opened.key;
  warn(opened.notes);
  files(opened);
  await showExpedition(opened, peakMenus.outfit, expedition);
  await controls();
  await draw("mountain.png");
}

async function open(source: string | Uint8Array, step?: Step, expedition?: string): Promise<void> {
  const bytes = typeof source === "string" ? new TextEncoder().encode(source) : source;
  await show(await askPeak("open", bytes), step, expedition);
}

const openFile = (_: string, bytes: Uint8Array) => open(bytes);

function files({ slug, code }: Peak): void {
  const save = (sheet: string) => attempt(async () => download(`${slug}-${sheet}`, await askPeak("print", sheet)));
  const which = h("input", { placeholder: "C4, L7, name, plot or encounters", required: true });
  const reroll = () => attempt(async () => show(await askPeak("reroll", which.value)));
  const copy = () => attempt(() => navigator.clipboard.writeText(location.href));
  refill(
    part("peak-files"),
    fold(
      "Share, download, open and reroll",
      h("p", {}, code ? "The link shows every secret. " : "No code gives this mountain, so share its mountain.json."),
      h("div.line", {}, code && button("small", copy, "Copy the link")),
      h("div.line", {}, ...peakMenus.sheets.map((sheet) => button("small", () => save(sheet), sheet))),
      h("div.line", {}, chooser("Open a mountain's file, picture or sketch", openFile)),
      form("line", reroll, field("Part", which), h("button.small", {}, "Reroll")),
    ),
  );
}

async function roll(): Promise<void> {
  const { height, days, seed, ...words } = Object.fromEntries(Object.entries(asked).filter(([, it]) => it.trim()));
  const unit = shown.units === "ft" ? METRES_IN_A_FOOT : 1;
  const recipe: Partial<MountainRecipe> = {
    ...words,
    seed: seed ?? String(freshSeed()),
    height_m: height ? Math.round(Number(height) * unit) : null,
    days: days ? Number(days) : null,
  };
  const recent = (await recall("mountainPlots")) ?? [];
  const rolled = await askPeak("roll", recipe, seed ? undefined : recent);
  await keep("mountainPlots", [rolled.plot, ...recent].slice(0, RECENT_PLOTS));
  await show(rolled, peak ? "pushState" : "replaceState");
}

async function controls(): Promise<void> {
  const box = (name: string, properties: Partial<Pick<HTMLInputElement, "type" | "min" | "max">> = {}) => {
    const input = h("input", { value: asked[name] ?? "", placeholder: "any", ...properties });
    input.oninput = () => (asked[name] = input.value);
    return input;
  };
  const choice = (name: string, words: string[] = [], blank = "any") => {
    const options = words.filter((word) => word !== blank).map((word): [string, string] => [word, word]);
    return menu([["", blank], ...options], asked[name] ?? "", (word) => (asked[name] = word));
  };
  const [min, max] = shown.units === "ft" ? ["3281", "29527"] : ["1000", "9000"];
  const rolling = form(
    "rolling",
    () => attempt(roll),
    h(
      "div.line",
      {},
      field(`Height, ${shown.units ?? "m"}`, box("height", { type: "number", min, max })),
      field("Days", box("days", { type: "number", min: "3", max: "30" })),
      field("Theme", choice("theme", menus.theme, "weird")),
      h("button.primary", {}, "New mountain"),
    ),
    fold(
      "More options",
      h(
        "div.line",
        {},
        field("Shape", choice("shape", peakMenus.shape)),
        field("Climate", choice("climate", peakMenus.climate)),
        field("Rock", choice("rock", peakMenus.rock)),
        field("Name", box("name")),
        field("Seed", box("seed")),
      ),
    ),
  );
  refill(part("peak-options"), h("a", { href: "./" }, "cragsmith: single cliffs"), rolling);
  await showOwn(() => (peak ? open(peak.file, "replaceState") : followAddress()));
}

function followAddress(): Promise<void> {
  const source = (history.state as string | null) ?? decodeURIComponent(location.hash.slice(1));
  return source ? open(source, "replaceState") : roll();
}

async function start(): Promise<void> {
  const id = new URLSearchParams(location.search).get("expedition");
  peakMenus = await askPeak("menus");
  await readOwn();
  // These come first, since a code that is refused may only need its tables.
  await controls();
  const dropped = await recall("droppedMountain");
  const expedition = id ? await recall(`expedition ${id}`) : undefined;
  if (dropped) {
    await keep("droppedMountain");
    await open(dropped.bytes, "replaceState").catch(within(dropped.name));
  } else if (expedition) await open(expedition.peak.file, "replaceState", expedition.id);
  else await followAddress();
  goOffline();
}

const layers = PICTURES.map(([sheet, label]) => button("small", () => attempt(() => draw(sheet)), label));
part("peak-plate").append(picture, h("div.line", {}, ...layers));

// The address holds the code, so a cross-reference only scrolls.
addEventListener("click", (event) => {
  const href = event.target instanceof Element ? event.target.closest("a")?.getAttribute("href") : null;
  if (!href?.startsWith("#")) return;
  event.preventDefault();
  document.getElementById(href.slice(1))?.scrollIntoView({ block: "center" });
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  attempt(() => read(file, openFile));
});
addEventListener("popstate", () => attempt(followAddress));
// A page that the browser has kept whole knows nothing of the crux that was played meanwhile.
addEventListener("pageshow", ({ persisted }) => persisted && attempt(followAddress));
attempt(start);
