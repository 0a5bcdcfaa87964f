// The form in which an expedition's party and outfit are entered.

import type { Muster, Outfit } from "../../target/bindings/mountain-shapes";
import { button, type Child, field, fold, h, tick } from "../dom";
import { ask } from "../engine/ask";
import type { Roster } from "../engine/shapes";
import { isSame, recall } from "../store";
import { shown } from "./own";

const MOST_CLIMBERS = 12;
const MOST_PORTERS = 50;
const MOST_GEAR = 365;

export function count(label: string, value: number, change: (value: number) => void, within = [0, MOST_GEAR]): Child {
  const [min, max] = within.map(String);
  const box = h("input", { type: "number", min, max, value: String(value), required: true });
  box.onchange = () => box.reportValidity() && change(box.valueAsNumber);
  return field(label, box);
}

/** The party that last climbed a cliff by these rules, or else the typical one. */
export async function usualMuster(outfit: Outfit): Promise<Muster> {
  const rules = shown.rules ?? "troika";
  const last = await recall("setup");
  const party = last && isSame(last.rules, rules) ? last.party : (await ask("roster", rules)).party;
  return { rules, party, outfit: { ...outfit } };
}

/** It writes to `muster`. `reshaped` is told when the form must be made again. */
export function musterForm({ party, outfit }: Muster, roster: Roster, reshaped: () => void): Child {
  const rows = party.climbers.map((climber) => {
    const name = h("input", { value: climber.name, onchange: () => (climber.name = name.value) });
    const scores = climber as unknown as Record<string, number>;
    const boxes = roster.sheet
      .filter(({ minor }) => !minor)
      .map(({ id, label, within }) => count(label, scores[id] ?? 0, (score) => (scores[id] = score), within));
    return h("div.line", {}, field("Name", name), ...boxes);
  });
  const size = party.climbers.length;
  const resize = (climbers: typeof party.climbers) => () => {
    party.climbers = climbers;
    reshaped();
  };
  const recruit = party.climbers.slice(-1).map((last) => ({ ...last, name: `Climber ${size + 1}` }));
  return fold(
    "The party",
    ...rows,
    h(
      "div.line",
      {},
      size < MOST_CLIMBERS && button("small", resize([...party.climbers, ...recruit]), "Add a climber"),
      size > 1 && button("small", resize(party.climbers.slice(0, -1)), "Remove the last"),
    ),
    h(
      "div.line",
      {},
      count("Ropes", party.ropes, (ropes) => (party.ropes = ropes)),
      count("Pitons", party.pitons, (pitons) => (party.pitons = pitons)),
      count("Porters", outfit.porters, (porters) => (outfit.porters = porters), [0, MOST_PORTERS]),
      count("Days of food", outfit.stores, (stores) => (outfit.stores = stores)),
    ),
    tick("Oxygen at the base camp", party.oxygen, (has) => (party.oxygen = has)),
  );
}
