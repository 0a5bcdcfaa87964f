// The referee's own tables, rules, units and style. They are the cliff page's too, and its engine reads them.

import { lentBy } from "../address";
import { button, type Child, field, fold, h, menu, part, refill } from "../dom";
import { ask, Refusal, within } from "../engine/ask";
import type { Menus, Presentation, TableFiles } from "../engine/shapes";
import { warn } from "../notices";
import { keep, recall } from "../store";
import { askPeak, attempt } from "./ask";
import { addressOfExpedition, expeditions } from "./kept";

const SETTINGS = ["units", "style", "light", "paper"] as const;
/** The menu's value for a referee's own system. */
const OWN = "own";

/** What a link brought. It holds in this tab until the referee chooses otherwise. */
let lent = lentBy(location.href);
export let shown: Presentation = {};
export let menus: Menus = { sheets: [], grades: {} };

export function chooser(label: string, take: (name: string, bytes: Uint8Array) => Promise<unknown>): HTMLElement {
  const picker = h("input", { type: "file" });
  picker.onchange = () => {
    const file = picker.files?.[0];
    picker.value = "";
    if (file) attempt(() => read(file, take));
  };
  return field(label, picker);
}

export async function read(file: File, take: (name: string, bytes: Uint8Array) => Promise<unknown>): Promise<void> {
  await ask("checkSize", file.size).catch(within(file.name));
  await take(file.name, new Uint8Array(await file.arrayBuffer())).catch(within(file.name));
}

/** Hands the mountain's worker what is kept. A file of tables that cannot be used is set aside. */
export async function readOwn(): Promise<void> {
  const files = (await recall("tables")) ?? [];
  const { faults } = await ask("useTables", files);
  warn(Object.values(faults));
  const sound = files.filter(([name]) => !(name in faults));
  await askPeak("useTables", sound);
  menus = await ask("menus");
  const isKnown = ([name, word]: [string, unknown]) =>
    menus[name as keyof Presentation & keyof Menus]?.includes(String(word));
  lent = Object.fromEntries(Object.entries(lent).filter(isKnown));
  shown = await ask("present", { ...(await recall("shown")), ...lent });
  await askPeak("present", shown);
}

/** `changed` shows the mountain again. */
export async function showOwn(changed: () => Promise<void>): Promise<void> {
  const apply = () => readOwn().then(changed);
  const present = async (changes: Presentation) => {
    const chosen = { ...(await recall("shown")), ...changes };
    lent = Object.fromEntries(Object.entries(lent).filter(([name]) => !(name in changes || "rules" in changes)));
    await keep("shown", chosen);
    await apply();
  };
  const files = (await recall("tables")) ?? [];
  const setTables = (next: TableFiles) => keep("tables", next).then(apply);
  const addTables = async (name: string, bytes: Uint8Array) => {
    const next: TableFiles = [...files.filter(([other]) => other !== name), [name, await ask("tableText", bytes)]];
    const fault = (await ask("useTables", next)).faults[name];
    if (fault) throw new Refusal(fault.replace(`${name}: `, "").replace(`${name}, `, ""));
    await setTables(next);
  };
  const loadRules = async (_: string, bytes: Uint8Array) => present({ rules: await ask("readRules", bytes) });
  const words = (all: string[] = []) => all.map((word): [string, string] => [word, word]);
  const own = typeof shown.rules === "string" ? undefined : await ask("roster", shown.rules ?? "troika");
  const rules = menu(
    own ? [...words(menus.rules), [OWN, own.name]] : words(menus.rules),
    typeof shown.rules === "string" ? shown.rules : OWN,
    (word) => word !== OWN && attempt(() => present({ rules: word })),
  );
  const setting = (name: (typeof SETTINGS)[number]) =>
    field(
      name.replace(/^./, (first) => first.toUpperCase()),
      menu(words(menus[name]), shown[name] ?? "", (word) => attempt(() => present({ [name]: word }))),
    );
  const remove = ([name]: TableFiles[number]) =>
    button("small", () => attempt(() => setTables(files.filter(([other]) => other !== name))), `Remove ${name}`);
  refill(
    part("peak-own"),
    fold(
      "Rules, units, style and your tables",
      h("div.line", {}, field("Rules", rules), ...SETTINGS.map(setting)),
      h("div.line", {}, chooser("Load your own rules", loadRules), chooser("Add tables", addTables)),
      h("div.line", {}, ...files.map(remove)),
    ),
    await keptExpeditions(),
  );
}

async function keptExpeditions(): Promise<Child> {
  const links = (await expeditions()).map(({ id, peak, steps }) => {
    const day = (steps.at(-1)?.trek.day ?? 0) + 1;
    return h("li", {}, h("a", { href: addressOfExpedition(id) }, `${peak.name}, day ${day}`));
  });
  return links.length > 0 && fold("Your expeditions", h("ul", {}, ...links));
}
