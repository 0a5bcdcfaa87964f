// The party's scores and gear, which the referee can correct, as after a fight.

import { capitalised, type Child, field, h, menu } from "../dom";
import type { Member, Score, Turn } from "../engine/shapes";
import { act } from "./session";
import { gearNotes, standing } from "./status";

function counter(score: Score, who: number, value: number, ariaLabel: string): HTMLInputElement {
  const box = h("input", { type: "number", value: String(value), min: "-99", max: "999", required: true, ariaLabel });
  box.onchange = () => box.reportValidity() && act({ do: "set", score, who, to: box.valueAsNumber });
  return box;
}

function flag(score: Score, who: number, checked: boolean, ariaLabel: string): HTMLInputElement {
  const onchange = () => act({ do: "set", score, who, to: Number(!checked) });
  return h("input", { type: "checkbox", checked, onchange, ariaLabel });
}

/** Each score that these rules have: its heading, and its control. */
function columns(member: Member, who: number, noun: string): [string, HTMLElement][] {
  const { name, health, luck, items, exhaustion, holding, laden } = member;
  const all: ([string, HTMLElement] | false)[] = [
    [noun, counter("health", who, health, `${name}: ${noun}`)],
    luck !== null && ["Luck", counter("luck", who, luck, `${name}: Luck`)],
    exhaustion !== null && ["Exh.", counter("exhaustion", who, exhaustion, `${name}: exhaustion`)],
    items !== null && ["Items", counter("items", who, items, `${name}: items`)],
    items === null && ["Laden", flag("laden", who, laden, `${name}: heavy load`)],
    ["In hand", flag("holding", who, holding, `${name}: something in hand`)],
  ];
  return all.filter((column) => column !== false);
}

export function scores({ situation: { status, roll, weather_text }, skies }: Turn): Child {
  const noun = capitalised(status.health_noun);
  const cells = status.climbers.map((member, who) => columns(member, who, noun));
  const row = (member: Member, who: number) => {
    const controls = cells[who]?.map(([, control]) => control) ?? [];
    return h("tr", {}, ...[standing(member, noun), ...controls].map((cell) => h("td", {}, cell)));
  };
  const titles = ["Party", ...(cells[0]?.map(([title]) => title) ?? [])];
  const head = h("tr", {}, ...titles.map((title) => h("th", {}, title)));
  const labels = { ropes: "Ropes", pitons: "Pitons", provisions: "Meals" };
  const gear = (["ropes", "pitons", "provisions"] as const).map((score) =>
    field(labels[score], counter(score, 0, status[score], labels[score])),
  );
  const options = skies.map((name, at): [string, string] => [String(at), `${at + 1} ${name}`]);
  const sky = menu(options, String(status.sky), (to) => act({ do: "set", score: "sky", who: 0, to: Number(to) }));
  return h(
    "fieldset.scores",
    { disabled: Boolean(roll), ariaLabel: "The party" },
    h("table.roster", {}, h("thead", {}, head), h("tbody", {}, ...status.climbers.map(row))),
    h("div.grid.four", {}, ...gear, field("Weather", sky)),
    gearNotes(status),
    weather_text && h("p.stats", {}, `${capitalised(status.weather)}: ${weather_text}`),
  );
}
