// The page's side of the worker.

import type { Calls, Reply } from "./engine";

/** The library said no, in words for the referee. */
export class Refusal extends Error {}

const waiting: ((reply: Reply) => void)[] = [];
const worker = new Worker(new URL("engine.js", import.meta.url), { type: "module" });
let crash: string | undefined;

worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => waiting.shift()?.(data));
worker.addEventListener("error", () => {
  const reply = { crash: (crash = "the generator could not be loaded") };
  waiting.splice(0).forEach((settle) => settle(reply));
});

export async function ask<Name extends keyof Calls>(
  name: Name,
  ...inputs: Parameters<Calls[Name]>
): Promise<Awaited<ReturnType<Calls[Name]>>> {
  const reply = await new Promise<Reply>((settle) => {
    // After a crash, the module's memory cannot be trusted.
    if (crash) return settle({ crash });
    waiting.push(settle);
    worker.postMessage([name, inputs]);
  });
  if ("refusal" in reply) throw new Refusal(reply.refusal);
  if ("crash" in reply) throw new Error((crash = reply.crash));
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
