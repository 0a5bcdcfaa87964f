// What the referee is asked now: which way, the checklist, or a roll.

import { button, capitalised, type Child, field, first, fold, form, h, icon, repeatable, tick } from "../dom";
import type { Ask, Checklist, Choice, Turn } from "../engine/shapes";
import { act } from "./session";
import { aloud } from "./status";

/** Dice with no more totals than this get a button for each. */
const MOST_BUTTONS = 16;

function secret(text: string): Child {
  return text && h("p", {}, h("b.aside", {}, "Referee: "), text);
}

function way({ action, label, look, secret, hidden }: Choice): HTMLElement {
  const words = [
    h("b", {}, label),
    h("i", {}, look),
    h("small", {}, hidden ? `Hidden until found. ${secret}` : secret),
  ];
  return button(hidden ? "way.unknown" : "way", () => act(action), ...words);
}

function ways(choices: Choice[], kind: Choice["kind"]): HTMLElement[] {
  return choices.filter((choice) => choice.kind === kind).map(way);
}

export function buttons(choices: Choice[], kind: Choice["kind"], style: (at: number) => string): HTMLElement[] {
  const chosen = choices.filter((choice) => choice.kind === kind);
  return chosen.map(({ action, label }, at) => button(style(at), () => act(action), label));
}

function offRoute(choices: Choice[], title: string): Child {
  const hexes = ways(choices, "hex");
  return hexes.length > 0 && fold(title, ...hexes);
}

function dice({ dice, why, least, most }: Ask, choices: Choice[]): Child[] {
  const give = (total: number | null) => act({ do: "roll", total });
  const box = h("input", {
    type: "number",
    min: String(least),
    max: String(most),
    required: true,
    inputMode: "numeric",
  });
  const total = (at: number) => button("total", () => give(least + at), String(least + at));
  const count = most - least + 1;
  return [
    h(
      "div.dice.pinned-down",
      {},
      h("h3", {}, why, " ", h("span.label", {}, dice)),
      count <= MOST_BUTTONS
        ? h(
            "div.totals",
            { role: "group", ariaLabel: "What your dice show" },
            ...Array.from({ length: count }, (_, at) => total(at)),
          )
        : form("row.inline", () => give(box.valueAsNumber), field("What your dice show", box), h("button", {}, "Use")),
      h(
        "div.row",
        {},
        first(button("primary.wide", () => give(null), icon("die"), `Roll ${dice}`)),
        button("wide", () => act(null, true), "Roll the rest"),
        ...buttons(choices, "other", () => "wide"),
      ),
    ),
  ];
}

function checklist(list: Checklist, { situation: { choices }, outlook }: Turn): Child[] {
  const [chance, time] = outlook ?? [];
  const answers = list.answers.map(({ question, text, yes, overruled }) => {
    const line = tick(text, yes, (yes) => act({ do: "answer", question, yes }));
    line.append(overruled ? h("small", {}, "your call") : "");
    return line;
  });
  const settled = list.chance > 0 ? "no roll" : "today's roll fails";
  const odds = [list.automatic ? settled : chance, time, !list.roped && "no rope will hold a fall"].filter(Boolean);
  const isOnHexes = list.ids.every((id) => /^\d+$/.test(id));
  const regrades = buttons(choices, "regrade", () => "small").map(repeatable);
  const commits = buttons(choices, "commit", (at) => (at || list.refusal ? "wide" : "primary.wide"));
  commits.slice(0, 1).forEach(first);
  return [
    h("h3", {}, capitalised(list.title)),
    aloud(list.text),
    secret([list.secret, ...list.rules].join(" ").trim()),
    h("fieldset.checklist", {}, h("legend", {}, "Checklist"), ...answers),
    h("div.row.regrade", {}, h("i", {}, `This attempt${list.regraded ? ` is ${list.regraded}` : ""}:`), ...regrades),
    offRoute(choices, isOnHexes ? "Add a hex" : "Off the routes"),
    h(
      "div.pinned-down",
      {},
      h("p.odds", {}, h("b", {}, list.difficulty), ` · ${list.refusal ?? odds.join(" · ")}`),
      h("div.row", {}, ...commits),
    ),
  ];
}

function stance({ situation }: Turn, entry: string): Child[] {
  const { status, choices } = situation;
  const [exits, others] = [ways(choices, "exit"), buttons(choices, "other", () => "small")];
  exits.slice(0, 1).forEach(first);
  return [
    h("h3", {}, h("a", { href: `#${entry}`, title: "Read its entry in the key" }, capitalised(status.place.name))),
    aloud(status.place.text),
    secret(situation.secret),
    ...exits,
    offRoute(choices, "Off the routes"),
    others.length > 0 && fold("Rest, change the lead, give up…", h("div.row", {}, ...others)),
  ];
}

export function question(turn: Turn, entry: string): Child[] {
  const { roll, checklist: list, choices } = turn.situation;
  if (roll) return dice(roll, choices);
  return list && choices.some(({ kind }) => kind === "commit") ? checklist(list, turn) : stance(turn, entry);
}

export function finale({ situation: { status }, elapsed }: Turn): Child {
  const time = h("p", {}, h("i", {}, `${elapsed} on the rock`));
  return status.verdict && h("div.ending", {}, h("h2", {}, status.verdict), time);
}
