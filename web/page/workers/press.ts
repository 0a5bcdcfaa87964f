// Makes sheets, and opens workbooks. Each order comes with a port for its answer.

import load, { print, workbook_text } from "../../target/bindings/cragsmith_press";
import type { Presentation } from "../engine/shapes";

/** `around` is a battle map's place. */
export type PressJob =
  { file: string; shown: Presentation & { px?: number }; sheet: string; around?: string } | { workbook: Uint8Array };
export type PressReply = { file: Blob; notes: string[] } | { refusal: string } | { crash: string } | "unfetched";

async function fill(order: PressJob): Promise<PressReply> {
  // Once it is loaded this returns at once. Until then each order fetches afresh, so a stalled one holds up no other.
  if (!(await load({ module_or_path: new URL("press.wasm", location.href) }).catch(() => false))) return "unfetched";
  try {
    if ("workbook" in order) return { file: new Blob([workbook_text(order.workbook)]), notes: [] };
    const printed = print(order.file, JSON.stringify(order.shown), order.sheet, order.around);
    const answer = { file: new Blob([printed.bytes as Uint8Array<ArrayBuffer>]), notes: printed.notes };
    printed.free();
    return answer;
  } catch (thrown) {
    return typeof thrown === "string" ? { refusal: thrown } : { crash: String(thrown) };
  }
}

addEventListener("message", ({ data, ports }: MessageEvent<PressJob>) => {
  void fill(data).then((printed) => ports[0]?.postMessage(printed));
});
