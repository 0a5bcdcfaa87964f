// The sheets are made by a worker of their own, so that nothing else waits for it.

import { Refusal } from "./engine/ask";
import type { Sighted } from "./engine/shapes";
import { cliff, shown } from "./state";
import type { PressJob, PressReply } from "./workers/press";

const UNFETCHED = "The part of the page that makes files could not be fetched. Go online, or reload, and try again.";

/** How one sheet differs from what is on show. */
export type Showing = Partial<Pick<Sighted, "light" | "moment">> & { px?: number };

let worker: Worker | undefined;

/** One of the command line's files, or `all.zip`, for the cliff on show. `around` is a battle map's place. */
export function print(sheet: string, how: Showing = {}, around?: string): Promise<{ file: Blob; notes: string[] }> {
  return send({ file: cliff.value?.file ?? "", shown: { ...shown.value, ...how }, sheet, around });
}

/** A workbook as text, which the engine can read. */
export async function openWorkbook(workbook: Uint8Array): Promise<Uint8Array> {
  const { file } = await send({ workbook });
  return new Uint8Array(await file.arrayBuffer());
}

function send(order: PressJob): Promise<{ file: Blob; notes: string[] }> {
  const press = (worker ??= new Worker(new URL("press.js", import.meta.url), { type: "module" }));
  const { port1, port2 } = new MessageChannel();
  press.postMessage(order, [port2]);
  return new Promise((resolve, reject) => {
    const fail = (why: Error) => {
      // The next order starts afresh.
      if (worker === press) worker = undefined;
      reject(why);
    };
    press.addEventListener("error", () => fail(new Refusal(UNFETCHED)));
    port1.onmessage = ({ data }: MessageEvent<PressReply>) => {
      if (data === "unfetched") fail(new Refusal(UNFETCHED));
      else if ("refusal" in data) reject(new Refusal(data.refusal));
      else if ("crash" in data) fail(new Error(data.crash));
      else resolve(data);
    };
  });
}
