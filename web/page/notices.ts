// Messages for the referee, and the queue that their requests wait in.

import { button, capitalised, h, iconButton, part } from "./dom";
import { Refusal } from "./engine/ask";

const NOTE_MS = 6000;
const MOST_LINES = 8;

/** A button's words, and what it does. */
type Offer = [string, () => void];

function show(kind: "note" | "warning" | "fault", text: string, offer?: Offer): HTMLElement {
  const dismiss = iconButton("close", "Dismiss", () => notice.remove());
  const role = kind === "fault" ? "alert" : "status";
  const notice = h(
    `div.notice.${kind}`,
    { role },
    h("p", {}, text),
    offer && button("small", offer[1], offer[0]),
    dismiss,
  );
  part("notices").append(notice);
  return notice;
}

/** Goes away by itself. */
export function note(text: string): void {
  const notice = show("note", text);
  setTimeout(() => notice.remove(), NOTE_MS);
}

/** Stays until the next request. */
export function warn(lines: string[]): void {
  const more = lines.length > MOST_LINES ? [`And ${lines.length - MOST_LINES} more.`] : [];
  if (lines.length) show("warning", [...lines.slice(0, MOST_LINES).map(capitalised), ...more].join("\n"));
}

/** Stays until the next request, and has a button. */
export function suggest(text: string, offer: Offer): void {
  show("note", text, offer);
}

export function report(thrown: unknown): void {
  const cause = thrown instanceof Error ? thrown.message : String(thrown);
  const fault = `Something went wrong (${cause}). Reload the page to carry on from your last change.`;
  // A file's name keeps its own case.
  show("fault", thrown instanceof Refusal ? cause.replace(/^[a-z]+ /, capitalised) : fault);
}

let queue = Promise.resolve();
let pending = 0;
let prepare = () => Promise.resolve();

export function beforeEachRequest(preparation: () => Promise<void>): void {
  prepare = preparation;
}

/** Runs a request that the referee did not make in its turn, and leaves their messages on show. */
export function enqueue(request: () => Promise<unknown>): void {
  const busy = (change: number) => (part("desk").ariaBusy = String((pending += change) > 0));
  busy(1);
  queue = queue
    .then(prepare)
    .catch(report)
    .then(request)
    .catch(report)
    .then(() => void busy(-1));
}

/** Runs requests one at a time, and reports any that fails. */
export function attempt(request: () => Promise<unknown>): void {
  if (!pending) part("notices").replaceChildren();
  enqueue(request);
}
