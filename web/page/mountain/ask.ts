// The mountain page's side of its worker, and the queue that the referee's requests wait in.

import { capitalised, part } from "../dom";
import { Refusal } from "../engine/ask";
import type { Calls, Reply } from "../workers/mountaineer";

const worker = new Worker(new URL("mountaineer.js", import.meta.url), { type: "module" });

/** A refusal is thrown. */
export function askPeak<Name extends keyof Calls>(
  name: Name,
  ...inputs: Parameters<Calls[Name]>
): Promise<ReturnType<Calls[Name]>> {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage([name, inputs], [port2]);
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }: MessageEvent<Reply>) =>
      "refusal" in data ? reject(new Refusal(data.refusal)) : resolve(data.value as ReturnType<Calls[Name]>);
  });
}

let queue = Promise.resolve();
let waiting = 0;

/** Jobs run one after another, and a refusal is shown. */
export function attempt(job: () => Promise<unknown>): void {
  const main = document.querySelector("main");
  const notice = part("peak-notice");
  const busy = (by: number) => main?.setAttribute("aria-busy", String((waiting += by) > 0));
  if (!waiting) part("notices").replaceChildren();
  busy(1);
  queue = queue
    .then(job)
    .then(
      () => notice.replaceChildren(),
      (error: unknown) => {
        const cause = error instanceof Error ? error.message : String(error);
        notice.replaceChildren(cause.replace(/^[a-z]+ /, capitalised));
        notice.scrollIntoView({ block: "nearest" });
      },
    )
    .finally(() => busy(-1));
}
