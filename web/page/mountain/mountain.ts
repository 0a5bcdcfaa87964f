// The mountain page: rolling one, opening one, and its picture, key and files. The address holds its code.

import { button, download, field, fold, form, h, menu, part, refill } from "../dom";
import { ask, askBytes, attempt, freshSeed, type Peak } from "./ask";
import { Expedition } from "./trek";

const THEMES = ["weird", "classic", "expedition", "grim"];
const RULES = Object.entries({ troika: "Troika", d100: "d100", "5e": "5e", ose: "OSE" });
const LIGHTS = ["day", "dusk", "night"];
const PICTURES = Object.entries({ "mountain.png": "Routes", "scouted.png": "Scouted", "players.png": "Players" });
const SHEETS = ["mountain.pdf", "mountain.html", ...PICTURES.map(([sheet]) => sheet), "key.md", "mountain.json"];

let peak: Peak | undefined;
const picture = h("img", { alt: "" });
let onShow = "mountain.png";
const light = menu(
  LIGHTS.map((word) => [word, word]),
  "day",
  () => attempt(() => draw(onShow)),
);

function rules(): string {
  const asked = new URLSearchParams(location.search).get("rules");
  return RULES.find(([word]) => word === asked)?.[0] ?? "troika";
}

async function print(sheet: string): Promise<Blob> {
  return new Blob([await askBytes({ sheet, rules: rules(), light: light.value }, peak?.file)]);
}

async function draw(sheet: string): Promise<void> {
  onShow = sheet;
  const drawn = URL.createObjectURL(await print(sheet));
  URL.revokeObjectURL(picture.src);
  Object.assign(picture, { src: drawn, alt: peak?.name });
}

/** A mountain with no code lives in its step of the history. */
async function show(request: object, source?: string | Uint8Array, step: "pushState" | "replaceState" = "pushState") {
  const shown = await ask<Peak>({ ...request, rules: rules() }, source);
  peak = shown;
  history[step](shown.file, "", `${location.search}#${shown.code ?? ""}`);
  document.title = `${shown.name} · cragsmith`;
  part("peak-key").innerHTML = shown.key;
  files(shown);
  await new Expedition(shown, rules()).show();
  await draw("mountain.png");
}

function files({ slug, code, file }: Peak): void {
  const save = (sheet: string) => attempt(async () => download(`${slug}-${sheet}`, await print(sheet)));
  const which = h("input", { placeholder: "C4, L7, name, plot or encounters", required: true });
  const reroll = () => attempt(() => show({ reroll: which.value }, file));
  const chooser = h("input", { type: "file" });
  chooser.onchange = () =>
    attempt(async () => {
      const chosen = chooser.files?.[0];
      if (chosen) await show({}, new Uint8Array(await chosen.arrayBuffer()));
    });
  const copy = () => attempt(() => navigator.clipboard.writeText(location.href));
  refill(
    part("peak-files"),
    fold(
      "Share, download, open and reroll",
      h("p", {}, code ? "The link shows every secret. " : "No code gives this mountain, so share its mountain.json."),
      h("div.line", {}, code && button("small", copy, "Copy the link")),
      h("div.line", {}, ...SHEETS.map((sheet) => button("small", () => save(sheet), sheet))),
      h("div.line", {}, field("Open a mountain's file, picture or sketch", chooser)),
      form("line", reroll, field("Part", which), h("button.small", {}, "Reroll")),
    ),
  );
}

function options(): () => Promise<void> {
  const height = h("input", { type: "number", min: "1000", max: "9000", placeholder: "any" });
  const days = h("input", { type: "number", min: "3", max: "30", placeholder: "any" });
  const theme = menu(
    THEMES.map((word) => [word, word]),
    "weird",
  );
  const system = menu(RULES, rules(), (word) => {
    history.replaceState(history.state, "", `?rules=${word}${location.hash}`);
    attempt(() => show({}, peak?.file, "replaceState"));
  });
  const roll = () => {
    const sizes = { height_m: height.valueAsNumber || null, days: days.valueAsNumber || null };
    const recipe = { seed: String(freshSeed()), ...sizes, theme: theme.selectedIndex ? theme.value : null };
    return show({ recipe }, "", peak ? "pushState" : "replaceState");
  };
  const fields = [field("Height, m", height), field("Days", days), field("Theme", theme), field("Rules", system)];
  const rolling = form("line", () => attempt(roll), ...fields, h("button.primary", {}, "New mountain"));
  part("peak-options").append(h("a", { href: "./" }, "cragsmith: single cliffs"), rolling);
  return roll;
}

const roll = options();
const layers = PICTURES.map(([sheet, label]) => button("small", () => attempt(() => draw(sheet)), label));
part("peak-plate").append(picture, h("div.line", {}, ...layers, field("Light", light)));

function followAddress(): void {
  const source = (history.state as string | null) ?? location.hash.slice(1);
  attempt(() => (source ? show({}, source, "replaceState") : roll()));
}

// The address holds the code, so a cross-reference only scrolls.
addEventListener("click", (event) => {
  const href = event.target instanceof Element ? event.target.closest("a")?.getAttribute("href") : null;
  if (!href?.startsWith("#")) return;
  event.preventDefault();
  document.getElementById(href.slice(1))?.scrollIntoView({ block: "center" });
});
addEventListener("popstate", followAddress);
followAddress();
