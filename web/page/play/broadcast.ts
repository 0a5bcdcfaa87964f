// Keeping the players' window up to date.

import { follow } from "../cell";
import { ask, freshSeed } from "../engine/ask";
import type { Cliff } from "../engine/shapes";
import { report, warn } from "../notices";
import { print, type Showing } from "../press";
import { cliff } from "../state";
import { isSame } from "../store";
import { type Bulletin, channel, HELLO, NO_CLIMB } from "./bulletin";
import { log, session, turn } from "./session";

const WIDEST_PX = 4000;

/** Names this tab, through reloads, so that another tab's cliff never reaches its players. */
const table = (window.name ||= `table-${freshSeed()}`);
const line = channel(table);
let isWatched = false;
let printed: (Pick<Bulletin, "picture" | "printing"> & { of: Cliff; by: Showing }) | undefined;

async function send(): Promise<void> {
  const of = cliff.value;
  const saved = session.value;
  const now = turn.value;
  // A cliff that the referee is only browsing is not shown until a climb begins on it.
  if (!of || !saved || !now) {
    line.postMessage(NO_CLIMB);
    return;
  }
  // If the cliff has just been changed, the climb may not fit it. Another bulletin is then on its way.
  const climb = await ask("sighted", saved.setup, now.climb, log(saved)).catch(() => undefined);
  if (!climb || cliff.value !== of) return;
  const by = { px: Math.min(of.size[0], WIDEST_PX), light: climb.light, moment: climb.moment };
  if (printed?.of !== of || !isSame(printed.by, by))
    printed = { of, by, picture: (await print("players.png", by)).file, printing: freshSeed() };
  line.postMessage({
    name: of.name,
    size: of.size,
    picture: printed.picture,
    printing: printed.printing,
    climb,
  } satisfies Bulletin);
}

let sending = Promise.resolve();

/** Bulletins go in order, but the referee's requests never wait for one. */
function sendNext(): void {
  sending = sending.then(send).catch(report);
}

export function openWindow(): void {
  const opened = open(
    new URL(`players.html#${table}`, import.meta.url),
    `players-${table}`,
    "popup,width=1200,height=800",
  );
  if (!opened) warn(["The browser blocked the players' window. Allow pop-ups for this page, and try again."]);
}

export function serveWindow(): void {
  line.onmessage = () => {
    isWatched = true;
    sendNext();
  };
  follow([turn], () => isWatched && sendNext());
  line.postMessage(HELLO);
}
