// Old editions of the generator. Each is a WebAssembly module, which is fetched only once the library has asked for it.

interface Frozen {
  memory: WebAssembly.Memory;
  room(length: number): number;
  reply(): number;
}

/** A reply starts with its length. */
const LENGTH_BYTES = 4;

const modules = new Map<number, WebAssembly.Module>();
const wanted = new Set<number>();

/** The library calls this. With no reply, it refuses the job or does without. */
export function runEdition(edition: number, request: Uint8Array): Uint8Array | undefined {
  const module = modules.get(edition);
  if (!module) return void wanted.add(edition);
  // The module names some functions that it never calls.
  const imports: Record<string, WebAssembly.ModuleImports> = {};
  for (const unused of WebAssembly.Module.imports(module)) (imports[unused.module] ??= {})[unused.name] = () => 0;

  const frozen = new WebAssembly.Instance(module, imports).exports as unknown as Frozen;
  const room = frozen.room(request.length);
  new Uint8Array(frozen.memory.buffer).set(request, room);
  const at = frozen.reply();
  const length = new DataView(frozen.memory.buffer).getUint32(at, true);
  return new Uint8Array(frozen.memory.buffer, at + LENGTH_BYTES, length);
}

async function load(edition: number): Promise<void> {
  // Not named .gz, which some servers would unpack on the way.
  const { body } = await fetch(new URL(`../edition-${edition}.bin`, location.href));
  const unpacked = new Response(body?.pipeThrough(new DecompressionStream("gzip")));
  modules.set(edition, await WebAssembly.compile(await unpacked.arrayBuffer()));
}

/** Makes a call to the library. If that wanted an old edition, fetches it and makes the call again. */
export async function withEditions<T>(call: () => T): Promise<Awaited<T>> {
  const [first] = await Promise.allSettled([(async () => await call())()]);
  const fetches = await Promise.allSettled([...wanted].map(load));
  wanted.clear();
  if (fetches.some(({ status }) => status === "fulfilled")) return await call();
  if (first.status === "rejected") throw first.reason;
  return first.value;
}
