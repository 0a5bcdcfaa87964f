// What the browser keeps of mountains. The cliff page reads it too, to play a crux and to make the backup.

import type * as Shape from "../../target/bindings/mountain-shapes";
import { keep, recallAll } from "../store";
import type { Order } from "../workers/mountaineer";

/** A crux that the party is on. `climb` is how it now stands. */
export interface CruxUnderWay extends Shape.Crux {
  order: Order;
  /** The id of the cliff page's work on it, once it has been opened there. */
  work?: string;
}

export interface KeptExpedition {
  id: string;
  peak: Pick<Shape.Peak, "file" | "name" | "ground">;
  muster: Shape.Muster;
  /** The last is now. Each has the lines that led to it. */
  steps: { trek: Shape.Trek; lines: Shape.TrekLine[] }[];
  crux?: CruxUnderWay;
}

declare module "../store" {
  interface Kept {
    [expedition: `expedition ${string}`]: KeptExpedition;
    /** The ids of the plots that were last rolled, the newest first. */
    mountainPlots: string[];
    /** A file that was dropped on the cliff page, until the mountain page has opened it. */
    droppedMountain: { name: string; bytes: Uint8Array };
  }
}

/** The newest first. */
export async function expeditions(): Promise<KeptExpedition[]> {
  return (await recallAll("expedition ")).reverse();
}

export function keepExpedition(expedition: KeptExpedition): Promise<void> {
  return keep(`expedition ${expedition.id}`, expedition);
}

export function addressOfExpedition(id: string): string {
  return `mountain.html?${new URLSearchParams({ expedition: id })}`;
}

export async function handOver(name: string, bytes: Uint8Array): Promise<void> {
  await keep("droppedMountain", { name, bytes });
  location.assign("mountain.html");
}
