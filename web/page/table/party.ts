// The form in which a party is entered.

import { button, type Child, field, first, fold, form, h, iconButton, menu, tick } from "../dom";
import { ask } from "../engine/ask";
import type { Climber, Party, Setup } from "../engine/shapes";
import { attempt } from "../notices";
import { present } from "../settings";
import { shown } from "../state";
import { start } from "./session";

/** The fields of `Shape` that hold a `Value`. */
type Holding<Shape, Value> = { [Name in keyof Shape]: Shape[Name] extends Value ? Name : never }[keyof Shape];
type Labels<Shape, Value> = Partial<Record<Holding<Shape, Value>, string>>;

const TRAITS: Partial<Record<Setup["rules"], Labels<Climber, number>>> = {
  troika: { skill: "Skill", ranks: "Climb", stamina: "Stamina", luck: "Luck", items: "Items" },
  d100: { climb: "Climb %", hp: "Hit points" },
};
const GEAR: Labels<Party, number | null> = {
  ropes: "Ropes",
  rope_m: "Rope (m)",
  pitons: "Pitons",
  provisions: "Provisions",
};
const VARIANTS: Labels<Party, boolean> = {
  known_route: "The route is known",
  oxygen: "They carry oxygen",
  modern_rope: "Modern rope",
  generous: "Only a fumble is a fall",
};

function entries<Name extends string>(labels: Partial<Record<Name, string>>): [Name, string][] {
  return Object.entries(labels) as [Name, string][];
}

/** A box that writes straight to `numbers`. One that starts empty may be left so, for the engine to fill. */
function count<Name extends string>(numbers: Record<Name, number | null>, name: Name, label: string): HTMLInputElement {
  const box = h("input", {
    type: "number",
    min: "0",
    max: "999",
    value: String(numbers[name] ?? ""),
    ariaLabel: label,
  });
  const oninput = () => (numbers[name] = box.value ? box.valueAsNumber : null);
  return Object.assign(box, { oninput, required: name !== "provisions", placeholder: "usual", inputMode: "numeric" });
}

function roster({ rules, party }: Setup, redraw: () => void): HTMLElement {
  const traits = entries(TRAITS[rules] ?? {});
  const row = (climber: Climber, at: number) => {
    const who = `Climber ${at + 1}`;
    const name = h("input", { value: climber.name, required: true, maxLength: 40, ariaLabel: `${who}: name` });
    name.oninput = () => (climber.name = name.value);
    const remove = iconButton("close", `Remove climber ${at + 1}`, () => {
      party.climbers.splice(at, 1);
      redraw();
    });
    remove.disabled = party.climbers.length < 2;
    const boxes = traits.map(([trait, label]) => count(climber, trait, `${who}: ${label}`));
    return h("tr", {}, ...[name, ...boxes, remove].map((control) => h("td", {}, control)));
  };
  const head = h("tr", {}, h("th", {}, "Name"), ...traits.map(([, label]) => h("th", {}, label)), h("td"));
  return h("table.roster", {}, h("thead", {}, head), h("tbody", {}, ...party.climbers.map(row)));
}

function variants(party: Party): HTMLElement {
  return fold(
    "Optional rules",
    tick(
      "Roll for each pitch, not each day",
      party.roll_each === "pitch",
      (on) => (party.roll_each = on ? "pitch" : "day"),
    ),
    ...entries(VARIANTS).map(([name, label]) => tick(label, party[name], (on) => (party[name] = on))),
  );
}

/** The form changes `setup` as it is typed in, and calls `redraw` when its shape changes. */
export function partyForm(setup: Setup, redraw: () => void): Child[] {
  const { party } = setup;
  const add = async () => {
    party.climbers.push(...(await ask("typicalParty", party.climbers.length + 1)).climbers.slice(-1));
    redraw();
  };
  const chooseRules = (rules: string) => {
    setup.rules = rules as Setup["rules"];
    redraw();
  };
  const begin = async () => {
    await start(structuredClone(setup));
    // The topo's tags should be the numbers that the climb uses.
    if (setup.rules !== (shown.value.rules ?? "troika")) await present({ rules: setup.rules });
  };
  const time = h("input", {
    type: "time",
    value: party.start ?? "",
    oninput: () => (party.start = time.value || null),
  });
  const rules = menu(Object.entries({ troika: "Troika", d100: "d100" }), setup.rules, chooseRules);
  return [
    h("h2", {}, "Run a climb"),
    form(
      "party",
      () => attempt(begin),
      roster(setup, redraw),
      h(
        "div.row",
        {},
        button("small", () => attempt(add), "Add a climber"),
      ),
      h("div.grid.four", {}, ...entries(GEAR).map(([name, label]) => field(label, count(party, name, label)))),
      h("div.grid", {}, field("Play by", rules), field("Set off (blank: after dawn)", time)),
      setup.rules === "d100" && variants(party),
      h("div.row.pinned-down", {}, first(h("button.primary.wide", {}, "Start the climb"))),
    ),
  ];
}
