// The parts of a climb that the referee and the players both see.

import { capitalised, type Child, h } from "../dom";
import type { Line, Member, SeenLine, Status } from "../engine/shapes";

const GRAVE = new Set([
  ...["falls", "hits-ground", "drops", "dragged", "pulled-off", "snatched", "anchor-fails", "rope-cut"],
  ...["out-cold", "dying", "dies", "too-late", "cut-off", "deadly"],
]);
const NOTABLE = new Set([
  ...["arrives", "some-arrive", "turns-back", "sign", "meets", "patrol"],
  ...["sky-seen", "warning", "alarm", "alarm-seen", "burdened"],
]);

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

export function gearNotes({ frayed, fixed, carrying }: Status): Child {
  const notes = [
    frayed && "The rope is frayed.",
    fixed.length > 0 && `Ropes are fixed on ${fixed.join(", ")}.`,
    carrying && `The party is carrying ${carrying}.`,
  ];
  return notes.some(Boolean) && h("p.stats", {}, notes.filter(Boolean).join(" "));
}

export function logList(lines: (Line | SeenLine)[]): HTMLElement {
  const item = (line: Line | SeenLine, at: number) => {
    const { day, clock, kind, text } = line;
    const secret = "secret" in line && line.secret;
    const weight = GRAVE.has(kind) ? "grave" : NOTABLE.has(kind) ? "notable" : "";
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

/** Without the checklist's answers, which have only just been on screen. */
export function brief<Said extends SeenLine>(lines: Said[]): Said[] {
  return lines.filter(({ kind }) => kind !== "checklist");
}
