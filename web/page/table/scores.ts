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

export function scores({ situation: { status, roll }, skies }: Turn): Child {
  const [noun, isTroika] = [capitalised(status.health_noun), status.climbers[0]?.luck !== null];
  const row = (member: Member, who: number) => {
    const { name, health, luck, items, holding } = member;
    const onchange = () => act({ do: "set", score: "holding", who, to: Number(!holding) });
    const cells = [
      standing(member, noun),
      counter("health", who, health, `${name}: ${noun}`),
      luck !== null && counter("luck", who, luck, `${name}: Luck`),
      isTroika && counter("items", who, items, `${name}: items`),
      isTroika && h("input", { type: "checkbox", checked: holding, onchange, ariaLabel: `${name}: something in hand` }),
    ];
    return h("tr", {}, ...cells.map((cell) => cell && h("td", {}, cell)));
  };
  const titles = ["Party", noun, ...(isTroika ? ["Luck", "Items", "In hand"] : [])];
  const head = h("tr", {}, ...titles.map((title) => h("th", {}, title)));
  const gear = (["ropes", "pitons", "provisions"] as const).map((score) =>
    field(capitalised(score), counter(score, 0, status[score], capitalised(score))),
  );
  const options = skies.map((name, at): [string, string] => [String(at), `${at + 1} ${name}`]);
  const sky = menu(options, String(status.sky), (to) => act({ do: "set", score: "sky", who: 0, to: Number(to) }));
  return h(
    "fieldset.scores",
    { disabled: Boolean(roll), ariaLabel: "The party" },
    h("table.roster", {}, h("thead", {}, head), h("tbody", {}, ...status.climbers.map(row))),
    h("div.grid.four", {}, ...gear, field("Weather", sky)),
    gearNotes(status),
    status.weather_text && h("p.stats", {}, `${capitalised(status.weather)}: ${status.weather_text}`),
  );
}
