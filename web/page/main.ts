// The referee's page.

import { arrive, lentBy, settle } from "./address";
import { showControls } from "./controls";
import { followCrux, joinCrux } from "./crux";
import { readDrafts } from "./drafts";
import { warmUp } from "./engine/ask";
import { attempt, beforeEachRequest, enqueue, report } from "./notices";
import { goOffline } from "./offline";
import { followAddress, roll, rollAnyhow } from "./opening";
import { readTables } from "./own-tables";
import { showDraw } from "./panels/draw";
import { showFiles } from "./panels/files";
import { showKey } from "./panels/key";
import { showOptions } from "./panels/options";
import { showPicture } from "./picture";
import { loadRange, readRanges, shelveLooseMap } from "./ranges";
import { borrow, readSettings } from "./settings";
import { lastSeen, readShelf } from "./shelf";
import { cliff, tab } from "./state";
import { catchUp, onChangeElsewhere, recall, rereadAll, whenOthersWrite } from "./store";
import { serveWindow } from "./play/broadcast";
import { showPlay } from "./play/panel";
import { followWork } from "./play/session";
import { ignoreDoubleTaps } from "./taps";
import { rereadWork, resume, work } from "./work";

/** Something saved that can no longer be used is reported, and is not in the way of a cliff. */
async function start(): Promise<void> {
  const arrival = arrive();
  await shelveLooseMap();
  await rereadAll();
  beforeEachRequest(catchUp);
  await borrow(lentBy(location.href));
  await joinCrux().catch(report);

  // A range may have a module to fetch, so it comes first only when it is what will be shown.
  const reopenRange = async () => loadRange(await recall("openRange")).catch(report);
  if (arrival.visited?.layer === "range") await reopenRange();
  await settle(arrival, followAddress).catch(report);
  const [last] = lastSeen();
  if (!cliff.value && (arrival.link || last?.isKept)) await resume(last?.id, "replaceState").catch(report);
  if (!cliff.value) await roll("replaceState").catch(report);
  if (!cliff.value) await rollAnyhow();
  if (arrival.visited?.layer !== "range") await reopenRange();

  const isClimbing = await recall(`climb ${work.value?.id ?? ""}`);
  tab.value = arrival.visited?.tab ?? (isClimbing ? "table" : "key");
  goOffline();
}

warmUp();
for (const reread of [readSettings, readTables, readShelf, readRanges, rereadWork, readDrafts]) {
  onChangeElsewhere(() => reread().catch(report));
}
ignoreDoubleTaps();
for (const show of [showPicture, showControls, showKey, showDraw, showPlay, showOptions, showFiles]) show();
followWork();
followCrux();
serveWindow();
attempt(start);
// Every request begins by catching up.
whenOthersWrite(() => enqueue(() => Promise.resolve()));
addEventListener("popstate", () => {
  const arrival = arrive();
  attempt(() => settle(arrival, followAddress));
});
