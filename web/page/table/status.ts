// The parts of a climb that the referee and the players both see.

import { capitalised, type Child, h } from "../dom";
import type { Line, Member, Status } from "../engine/shapes";

const GRAVE = ["falls", "hits-ground", "dies", "out-cold", "snatched", "dragged", "pulled-off", "drops", "deadline"];
const NOTABLE = ["arrives", "sign", "meets", "weather", "pressure", "turns-back"];

export function hour({ day, clock, daylight, weather }: Status, ...more: Child[]): HTMLElement {
  const facts = [capitalised(weather), daylight, ...more].filter(Boolean).map((fact) => h("span", {}, fact));
  return h("div.hour", {}, h("b", {}, h("small", {}, `Day ${day} `), clock), h("div", {}, ...facts));
}

/** A climber's name, state and health bar. */
export function standing({ name, health, full_health, leads, hangs, state }: Member, noun: string): HTMLElement {
  const notes = [leads && "leads", hangs && "hanging", state !== "fit" && state].filter(Boolean).join(", ");
  const bar = h("meter", { max: full_health, value: health, low: full_health / 2, optimum: full_health });
  bar.ariaLabel = `${name}'s ${noun}`;
  return h(`div.standing.${state}`, {}, h("b", {}, name), h("i", {}, ` ${notes}`), bar);
}

export function gearNotes({ frayed, fixed }: Status): Child {
  const notes = [frayed && "The rope is frayed.", fixed.length > 0 && `Ropes are fixed on ${fixed.join(", ")}.`];
  return notes.some(Boolean) && h("p.stats", {}, notes.filter(Boolean).join(" "));
}

export function logList(lines: Line[]): HTMLElement {
  const item = ({ day, clock, kind, text, secret }: Line, at: number) => {
    const weight = GRAVE.includes(kind) ? "grave" : NOTABLE.includes(kind) ? "notable" : "";
    const before = lines[at - 1];
    const time = before?.clock === clock && before.day === day ? "" : clock;
    const dawn = day !== (before?.day ?? 1) && h("b", {}, `Day ${day}. `);
    return h(`li.${weight}.${secret ? "secret" : ""}`, {}, h("time", {}, time), h("span", {}, dawn, text));
  };
  return h("ol.log", {}, ...lines.map(item));
}

export function aloud(text: string): Child {
  return text && h("blockquote", {}, text);
}

/** "Stamina 12 of 19 · Luck 8". */
export function vitals({ health, full_health, luck }: Member, { health_noun }: Status): string {
  return `${capitalised(health_noun)} ${health} of ${full_health}${luck === null ? "" : ` · Luck ${luck}`}`;
}

/** Without the checklist's answers, which have only just been on screen. */
export function brief(lines: Line[]): Line[] {
  return lines.filter(({ kind }) => kind !== "checklist");
}
