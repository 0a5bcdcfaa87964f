// Table mode: the party's form, or the climb under way.

import { follow } from "../cell";
import { button, type Child, download, fold, h, icon, iconButton, part, refill, repeatable, tick } from "../dom";
import type { Line, Turn } from "../engine/shapes";
import { enqueue } from "../notices";
import { cliff, key, shown, tab } from "../state";
import { openWindow } from "./broadcast";
import { finale, question } from "./choices";
import { draft, prepareDraft } from "./draft";
import { partyForm } from "./party";
import { holders, rulings } from "./rulings";
import { scores } from "./scores";
import { end, latest, log, rollForMe, type Session, session, stepBack, turn } from "./session";
import { brief, hour, logList } from "./status";

const MISFIT = "The cliff has changed under this climb. Undo the change in the key to carry on, or end the climb.";

const panel = part("table");

function saveLog(lines: Line[]): void {
  const line = ({ day, clock, text, secret }: Line) => `Day ${day}, ${clock}  ${secret ? `[${text}]` : text}\n`;
  download(`${cliff.value?.slug ?? ""}-log.txt`, new Blob(lines.map(line)));
}

function records(saved: Session): Child[] {
  const lines = log(saved);
  const finish = () => (lines.length === 0 || confirm("End this climb? Its log is not kept.")) && end();
  return [
    fold(
      "The whole log",
      logList(lines),
      h(
        "div.row",
        {},
        button("small", () => saveLog(lines), "Download the log"),
      ),
    ),
    h("div.row", {}, button("", openWindow, icon("eye"), "Players' window"), button("", finish, "End the climb")),
  ];
}

function climb(saved: Session, now: Turn): Child[] {
  const { status, next_check } = now.situation;
  const undo = Object.assign(repeatable(iconButton("undo", "Undo", stepBack)), { disabled: saved.steps.length < 2 });
  const entry = status.place.id in (key.value?.entries ?? {}) ? status.place.id : `hex-${status.place.id}`;
  const news = brief(latest(saved));
  const leader = status.climbers.find(({ leads }) => leads);
  return [
    h(
      "div.clock",
      {},
      hour(status, next_check && `Encounter check ${next_check}`, leader && `${leader.name}: ${leader.vitals}`),
      Object.assign(iconButton("eye", "Open the players' window", openWindow), { id: "peek" }),
      undo,
    ),
    h("div.now", {}, finale(now), news.length > 0 && h("div.news", {}, logList(news)), ...question(now, entry)),
    holders(now),
    scores(now),
    rulings(now),
    tick("Roll every die for me", saved.rollsOn, rollForMe),
    ...records(saved),
  ];
}

function render(): void {
  const [saved, now] = [session.value, turn.value];
  if (saved) return refill(panel, ...(now ? climb(saved, now) : [h("p", {}, MISFIT), ...records(saved)]));
  refill(panel, ...(draft.value ? partyForm(draft.value) : []));
}

/** A new question starts at the top, but a correction leaves the panel where it was. */
function asked(): string {
  const { roll, checklist, status } = turn.value?.situation ?? {};
  return JSON.stringify([roll, checklist?.ids, status?.place.id, status?.clock]);
}

export function showPlay(): void {
  let last = "";
  // The party's form is always for the rules that the cliff is shown in.
  follow([session, shown, tab], () => tab.value === "table" && !session.value && enqueue(prepareDraft));
  follow([session, turn, tab, draft], () => {
    render();
    if (last === asked()) return;
    last = asked();
    const now = panel.querySelector(".now");
    // While dice are wanted, the newest lines sit just above them.
    panel.scrollTop = 0;
    if (turn.value?.situation.roll) now?.scrollIntoView({ block: "end" });
    const said = turn.value?.lines.map(({ text }) => text) ?? [];
    if (turn.value) part("spoken").textContent = [...said, now?.querySelector("h3")?.textContent].join(" ");
  });
}
