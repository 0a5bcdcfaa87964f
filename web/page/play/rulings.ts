// What only the referee sees and does: the holders' doings, and whatever a key says that the engine cannot know.

import { button, capitalised, type Child, field, fold, form, h, menu, tick } from "../dom";
import type { Choice, Turn } from "../engine/shapes";
import { buttons } from "./choices";
import { act } from "./session";

const MINUTES_IN_30_DAYS = 30 * 24 * 60;

export function holders({ situation: { holders, status, roll } }: Turn): Child {
  if (!holders) return;
  const { alarm, steps, patrols, burden } = holders;
  const options = ["Quiet", ...steps].map((step, at): [string, string] => [String(at), at ? `${at}. ${step}` : step]);
  const setAlarm = (to: string) => act({ do: "set", score: "alarm", who: 0, to: Number(to) });
  const carry = (on: boolean) => act({ do: "set", score: "burden", who: 0, to: Number(on) });
  return h(
    "fieldset.scores",
    { disabled: Boolean(roll), ariaLabel: "The holders" },
    steps.length > 0 && field(`Alarm (${alarm} of ${steps.length})`, menu(options, String(alarm), setAlarm)),
    patrols.length > 0 && h("p.stats", {}, `On patrol: ${patrols.join("; ")}.`),
    burden && tick(`Carrying ${burden}`, status.carrying !== null, carry),
  );
}

function clock(): HTMLElement {
  const most = MINUTES_IN_30_DAYS;
  const box = h("input", { type: "number", min: String(-most), max: String(most), required: true });
  const wait = () => box.reportValidity() && act({ do: "rest", minutes: Math.max(box.valueAsNumber, 0) });
  return form(
    "row.inline",
    () => act({ do: "clock", minutes: box.valueAsNumber }),
    field("Minutes, on or back", box),
    h("button.small", {}, "Move the clock"),
    button("small", wait, "Wait, with checks"),
  );
}

function places(choices: Choice[]): HTMLElement {
  const moves = choices.filter(({ kind }) => kind === "move");
  const options = moves.map(({ label }, at): [string, string] => [String(at), capitalised(label)]);
  const go = (at: string) => {
    const move = at ? moves[Number(at)] : undefined;
    if (move) act(move.action);
  };
  const hex = h("input", { pattern: "[0-9]{4}", placeholder: "0307", inputMode: "numeric", required: true });
  const toHex = () => act({ do: "move", to: { hex: [Number(hex.value.slice(0, 2)), Number(hex.value.slice(2))] } });
  return form(
    "row.inline",
    toHex,
    field("Put the party at", menu([["", "Choose…"], ...options], "", go)),
    field("Or in hex", hex),
    h("button.small", {}, "Go"),
  );
}

export function rulings({ situation: { choices } }: Turn): Child {
  const others = h("div.row", {}, ...buttons(choices, "referee", () => "small"));
  const isFree = choices.some(({ kind }) => kind === "move");
  return isFree && fold("Move the clock or the party, revive…", clock(), places(choices), others);
}
