// What the mountain page and `web/press/src/mountain.rs` send each other.

import { part } from "../dom";

export interface Party {
  climbers: Record<string, string | number | boolean>[];
  oxygen: boolean;
}

export interface Peak {
  /** The text of `mountain.json`. */
  file: string;
  code: string | null;
  name: string;
  slug: string;
  /** HTML that the library escaped. */
  key: string;
  sheet: { id: string; label: string; minor: boolean }[];
  /** The typical one. */
  party: Party;
}

export interface Loads {
  food: number;
  oxygen: number;
}

export interface Order {
  early?: boolean;
  crux_climbed?: boolean;
  carry?: Loads;
  send_porters?: number;
}

/** The page changes only these of its fields. */
export interface Trek {
  climbers: { health: number }[];
  carried: Loads;
  ropes: number;
  summited: boolean[];
}

export interface Line {
  day: number;
  text: string;
}

export interface Choice {
  label: string;
  note: string;
  is_allowed: boolean;
  cliff: string | null;
  order: Order;
  days: number;
}

export interface Day {
  trek: Trek;
  lines: Line[];
  morning: {
    facts: string[];
    place: string;
    climbers: [name: string, full: number][];
    at_hand: Loads;
    can_repack: boolean;
    porters: [camp: number, name: string][];
    choices: Choice[];
  };
}

const worker = new Worker(new URL("mountaineer.js", import.meta.url), { type: "module" });

/** `source` is a code, or the text or bytes of a file. A refusal is thrown. */
export function askBytes(request: object, source: string | Uint8Array = ""): Promise<Uint8Array<ArrayBuffer>> {
  const { port1, port2 } = new MessageChannel();
  const bytes = typeof source === "string" ? new TextEncoder().encode(source) : source;
  worker.postMessage([JSON.stringify(request), bytes], [port2]);
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }: MessageEvent<Uint8Array<ArrayBuffer> | string>) =>
      typeof data === "string" ? reject(new Error(data)) : resolve(data);
  });
}

export async function ask<Answer>(request: object, source?: string | Uint8Array): Promise<Answer> {
  return JSON.parse(new TextDecoder().decode(await askBytes(request, source))) as Answer;
}

let queue = Promise.resolve();
let waiting = 0;

/** Jobs run one after another, and a refusal is shown. */
export function attempt(job: () => Promise<void>): void {
  const main = document.querySelector("main");
  const notice = part("peak-notice");
  const busy = (by: number) => main?.setAttribute("aria-busy", String((waiting += by) > 0));
  busy(1);
  queue = queue
    .then(job)
    .then(
      () => notice.replaceChildren(),
      (error: unknown) => {
        notice.replaceChildren(error instanceof Error ? error.message : String(error));
        notice.scrollIntoView({ block: "nearest" });
      },
    )
    .finally(() => busy(-1));
}

export function freshSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
}
