// The page's side of the worker.

import type { Reply } from "./calls";
import type { Calls } from "./engine";
import type { Cliff, Stroked } from "./shapes";

/** The library said no, in words for the referee. */
export class Refusal extends Error {}

type Call = [name: keyof Calls, inputs: unknown[]];

/** The calls that leave something on the engine's desk for later ones to use, besides a cliff. */
const LASTING: (keyof Calls)[] = ["present", "useTables", "openRange"];

/** What would set a fresh engine's desk as this one's is. */
const desk = new Map<keyof Calls, unknown[]>();
let worker: Worker | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** Starts an engine before it is asked for anything. Until the site is kept offline, that is the light first one. */
export function warmUp(): void {
  const isKept = "serviceWorker" in navigator && navigator.serviceWorker.controller;
  worker ??= start(isKept ? "engine.js" : "first.js");
}

function start(script: string): Worker {
  const started = new Worker(new URL(script, import.meta.url), { type: "module" });
  started.addEventListener("error", () => worker === started && (worker = undefined));
  return started;
}

function send(to: Worker, call: Call): Promise<Reply> {
  return new Promise((settle) => {
    to.onmessage = ({ data }: MessageEvent<Reply>) => settle(data);
    to.onerror = () => settle({ crash: "the generator could not be loaded" });
    to.postMessage(call);
  });
}

function remember([name, inputs]: Call, value: unknown): void {
  if (LASTING.includes(name)) desk.set(name, inputs);
  const answer = value as Partial<Cliff & Stroked> | undefined;
  const file = answer?.file ?? answer?.cliff?.file;
  if (file) desk.set("openFile", [new TextEncoder().encode(file)]);
}

/** The whole engine takes over from one that lacks a call, or whose memory cannot be trusted after a crash. */
async function make(call: Call): Promise<Exclude<Reply, { lacks: string }>> {
  const earlier: Call[] = worker ? [] : [...desk];
  const engine = (worker ??= start("engine.js"));
  for (const setting of earlier) await send(engine, setting);
  const reply = await send(engine, call);
  if ("value" in reply) remember(call, reply.value);
  if ("crash" in reply || "lacks" in reply) {
    engine.terminate();
    worker = undefined;
  }
  return "lacks" in reply ? make(call) : reply;
}

export async function ask<Name extends keyof Calls>(
  name: Name,
  ...inputs: Parameters<Calls[Name]>
): Promise<Awaited<ReturnType<Calls[Name]>>> {
  const call: Call = [name, inputs];
  // WebKit has been seen to fault on a call that then succeeds, so a crash earns a second try.
  const answering = queue.then(() => make(call)).then((reply) => ("crash" in reply ? make(call) : reply));
  queue = answering.catch(() => undefined);
  const reply = await answering;
  if ("refusal" in reply) throw new Refusal(reply.refusal);
  if ("crash" in reply) throw new Error(reply.crash);
  return reply.value as Awaited<ReturnType<Calls[Name]>>;
}

/** Says where a refusal came from, such as a file's name. */
export function within(place: string): (thrown: unknown) => never {
  return (thrown) => {
    throw thrown instanceof Refusal ? new Refusal(`${place}: ${thrown.message}`) : thrown;
  };
}

export function freshSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
}
