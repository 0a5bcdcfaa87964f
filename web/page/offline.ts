// Having the service worker keep the site, and saying when it has.

import { Cell, follow } from "./cell";
import { note, suggest } from "./notices";
import { cliff, menus, range } from "./state";

export const isReadyOffline = new Cell(false);

/** What is not needed for the first cliff: the press, and the module of any earlier edition that is in use. */
function neededLater(): string[] {
  const newest = Number(menus.value.edition?.at(-1));
  const editions = [cliff.value?.edition, range.value?.edition].filter((edition) => edition && edition < newest);
  const files = ["press.wasm", ...editions.map((edition) => `../edition-${edition ?? ""}.bin`)];
  return files.map((file) => new URL(file, import.meta.url).href);
}

export function goOffline(): void {
  if (!("serviceWorker" in navigator)) return;
  const workers = navigator.serviceWorker;
  let isFirstVisit = !workers.controller;
  let hadWorker = !isFirstVisit;
  const complete = () => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data: isWhole }: MessageEvent<boolean>) => {
      isReadyOffline.value = isWhole;
      if (isWhole && isFirstVisit) note("Ready to use offline.");
      isFirstVisit &&= !isWhole;
    };
    workers.controller?.postMessage(neededLater(), [port2]);
  };
  workers.addEventListener("controllerchange", () => {
    if (hadWorker) suggest("There is a new version. Your work is saved.", ["Reload", () => location.reload()]);
    else complete();
    hadWorker = true;
  });
  addEventListener("online", complete);
  follow([cliff, range], complete);
  workers.register("offline.js").catch(console.error);
}
