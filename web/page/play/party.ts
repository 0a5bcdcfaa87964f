// The form in which a party is entered.

import { button, type Child, field, first, fold, form, h, iconButton, menu, tick } from "../dom";
import { ask, within } from "../engine/ask";
import type { Climber, Party, Trait } from "../engine/shapes";
import { attempt } from "../notices";
import { present } from "../settings";
import { menus, shown } from "../state";
import { addClimber, type Draft, finished, reshape, save, scoresOf } from "./draft";
import { start } from "./session";

const VARIANTS = [
  ["known_route", "The route is known"],
  ["oxygen", "They carry oxygen"],
  ["modern_rope", "Modern rope"],
  ["generous", "Only a fumble is a fall"],
] as const;
const SPELLINGS: Record<string, string> = { troika: "Troika", ose: "OSE" };
/** The menu's value for a referee's own system. */
const OWN = "own";
const MOST_GEAR = 999;
const METRES_IN_A_FOOT = 0.3048;
/** Ropes are sold by round numbers of feet. */
const ROUND_FEET = 5;

/** An empty box gives null. */
function count(value: number | null | undefined, write: (value: number | null) => void): HTMLInputElement {
  const box = h("input", { type: "number", min: "0", max: String(MOST_GEAR), value: String(value ?? "") });
  const oninput = () => write(box.value ? box.valueAsNumber : null);
  return Object.assign(box, { oninput, required: true, inputMode: "numeric" });
}

function scoreBox(climber: Climber, at: number, { id, label, within: [least, most] }: Trait): HTMLInputElement {
  const scores = scoresOf(climber);
  const box = count(scores[id], (value) => (scores[id] = value));
  // A phone's numeric keys have no minus.
  const inputMode = least < 0 ? "" : "numeric";
  return Object.assign(box, { min: least, max: most, inputMode, ariaLabel: `Climber ${at + 1}: ${label}` });
}

function table(titles: Child[], rows: Child[][]): HTMLElement {
  const head = h("tr", {}, ...titles.map((title) => (title ? h("th", {}, title) : h("td"))));
  const body = rows.map((cells) => h("tr", {}, ...cells.map((cell) => h("td", {}, cell))));
  return h("table.roster", {}, h("thead", {}, head), h("tbody", {}, ...body));
}

function title({ label, unit }: Trait): string {
  return `${label} ${unit}`.trim();
}

function mainScores(draft: Draft): HTMLElement {
  const { climbers } = draft.setup.party;
  const traits = draft.roster.sheet.filter(({ minor }) => !minor);
  const row = (climber: Climber, at: number) => {
    const ariaLabel = `Climber ${at + 1}: name`;
    const name = h("input", { value: climber.name, required: true, maxLength: 40, ariaLabel });
    name.oninput = () => (climber.name = name.value);
    const remove = iconButton("close", `Remove climber ${at + 1}`, () => {
      climbers.splice(at, 1);
      reshape(draft);
    });
    remove.disabled = climbers.length < 2;
    return [name, ...traits.map((trait) => scoreBox(climber, at, trait)), remove];
  };
  return table(["Name", ...traits.map(title), ""], climbers.map(row));
}

/** A row for each score, since there are more of them than a phone has room for across. */
function minorScores({ setup: { party }, roster }: Draft): Child {
  const traits = roster.sheet.filter(({ minor }) => minor);
  const row = (trait: Trait) => [title(trait), ...party.climbers.map((climber, at) => scoreBox(climber, at, trait))];
  const names = party.climbers.map(({ name }, at) => name || String(at + 1));
  return traits.length > 0 && fold("More scores", table(["Score", ...names], traits.map(row)));
}

function ropeLength(party: Party): HTMLElement {
  if (shown.value.units !== "ft") {
    return field(
      "Rope (m)",
      count(party.rope_m, (metres) => (party.rope_m = metres ?? 0)),
    );
  }
  const feet = Math.round(party.rope_m / METRES_IN_A_FOOT / ROUND_FEET) * ROUND_FEET;
  return field(
    "Rope (ft)",
    count(feet, (feet) => (party.rope_m = Math.round((feet ?? 0) * METRES_IN_A_FOOT))),
  );
}

function gear(party: Party): HTMLElement {
  const ropes = count(party.ropes, (ropes) => (party.ropes = ropes ?? 0));
  const pitons = count(party.pitons, (pitons) => (party.pitons = pitons ?? 0));
  const provisions = count(party.provisions, (provisions) => (party.provisions = provisions));
  Object.assign(provisions, { required: false, placeholder: "usual" });
  const fields = [field("Ropes", ropes), ropeLength(party), field("Pitons", pitons), field("Meals", provisions)];
  return h("div.grid.four", {}, ...fields);
}

function variants(party: Party): HTMLElement {
  const rollEachPitch = (on: boolean) => (party.roll_each = on ? "pitch" : "day");
  return fold(
    "Optional rules",
    tick("Roll for each pitch, not each day", party.roll_each === "pitch", rollEachPitch),
    ...VARIANTS.map(([name, label]) => tick(label, party[name], (on) => (party[name] = on))),
  );
}

/** It is the page's own choice of rules, so that the topo's tags are the numbers that the climb uses. */
function rulesMenu({ setup: { rules }, roster }: Draft): HTMLElement {
  const options = (menus.value.rules ?? []).map((word): [string, string] => [word, SPELLINGS[word] ?? word]);
  const choose = (word: string) => word !== OWN && attempt(() => present({ rules: word }));
  if (typeof rules === "string") return menu(options, rules, choose);
  return menu([...options, [OWN, roster.name]], OWN, choose);
}

function rulesLoader(): Child[] {
  const load = async (file: File) => {
    await ask("checkSize", file.size).catch(within(file.name));
    const bytes = new Uint8Array(await file.arrayBuffer());
    const rules = await ask("readRules", bytes).catch(within(file.name));
    await present({ rules });
  };
  const picker = h("input", { type: "file", accept: ".toml,.txt", hidden: true, ariaLabel: "A rules file" });
  picker.onchange = () => {
    const file = picker.files?.[0];
    picker.value = "";
    if (file) attempt(() => load(file));
  };
  return [button("small", () => picker.click(), "Load your own rules…"), picker];
}

/** The engine knows when that is, on each cliff. */
const NIGHT = "night";

export function partyForm(draft: Draft): Child[] {
  const { party } = draft.setup;
  const isByNight = party.start?.trim().toLowerCase() === NIGHT;
  const time = h("input", { type: "time", value: isByNight ? "" : (party.start ?? ""), disabled: isByNight });
  time.oninput = () => (party.start = time.value || null);
  const byNight = tick("Set off by night", isByNight, (checked) => {
    time.disabled = checked;
    party.start = checked ? NIGHT : time.value || null;
  });
  const add = button("small", () => attempt(() => addClimber(draft)), "Add a climber");
  const begin = () => {
    save(draft);
    attempt(() => start(finished(draft)));
  };
  const whole = form(
    "party",
    begin,
    h("div.grid", {}, field("Play by", rulesMenu(draft)), field("Set off (blank: after dawn)", time)),
    byNight,
    mainScores(draft),
    h("div.row", {}, add, ...rulesLoader()),
    minorScores(draft),
    gear(party),
    draft.roster.has_classes && variants(party),
    h("div.row.pinned-down", {}, first(h("button.primary.wide", {}, "Start the climb"))),
  );
  for (const event of ["input", "change"]) whole.addEventListener(event, () => save(draft));
  return [h("h2", {}, "Run a climb"), whole];
}
