// Rolls, draws and plays mountains. Each request comes with a port for its answer.

import load, { ask_mountain } from "../../target/bindings/cragsmith_press";

const UNFETCHED = "The part of the page that makes mountains could not be fetched. Go online, and try again.";

async function answer([request, bytes]: [string, Uint8Array]): Promise<Uint8Array | string> {
  const isLoaded = await load({ module_or_path: new URL("press.wasm", location.href) }).catch(() => false);
  try {
    return isLoaded ? ask_mountain(request, bytes) : UNFETCHED;
  } catch (thrown) {
    return String(thrown);
  }
}

addEventListener("message", ({ data, ports }: MessageEvent<[string, Uint8Array]>) => {
  void answer(data).then((answered) => ports[0]?.postMessage(answered));
});
