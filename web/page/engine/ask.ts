// The page's side of the worker.

import type { Calls, Reply } from "./engine";
import type { Cliff, Stroked } from "./shapes";

/** The library said no, in words for the referee. */
export class Refusal extends Error {}

type Call = [name: keyof Calls, inputs: unknown[]];

/** The calls that leave something on the engine's desk for later ones to use, besides a cliff. */
const LASTING: (keyof Calls)[] = ["present", "useTables", "openRange"];

/** What would set a fresh engine's desk as this one's is. */
const desk = new Map<keyof Calls, unknown[]>();
let worker: Worker | undefined = start();
let queue: Promise<unknown> = Promise.resolve();

function start(): Worker {
  const started = new Worker(new URL("engine.js", import.meta.url), { type: "module" });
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

/** After a crash the module's memory cannot be trusted, so the next call starts another engine. */
async function make(call: Call): Promise<Reply> {
  const earlier: Call[] = worker ? [] : [...desk];
  const engine = (worker ??= start());
  for (const setting of earlier) await send(engine, setting);
  const reply = await send(engine, call);
  if ("value" in reply) remember(call, reply.value);
  if ("crash" in reply) {
    engine.terminate();
    worker = undefined;
  }
  return reply;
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
