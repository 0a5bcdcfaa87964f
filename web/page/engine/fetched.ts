// What is fetched only once the library has asked for it: each theme's rows, and each old edition's module.

interface Frozen {
  memory: WebAssembly.Memory;
  room(length: number): number;
  reply(): number;
}

/** A reply starts with its length. */
const LENGTH_BYTES = 4;

const modules = new Map<number, WebAssembly.Module>();
const themes = new Map<string, string>();
const wanted = new Map<string | number, () => Promise<void>>();

/** The library calls this. With no reply, it refuses the job or does without. */
export function runEdition(edition: number, request: Uint8Array): Uint8Array | undefined {
  const module = modules.get(edition);
  if (!module) return void wanted.set(edition, () => loadEdition(edition));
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

/** The library calls this. With no text, it refuses the job. */
export function themeText(theme: string): string | undefined {
  if (!themes.has(theme)) wanted.set(theme, () => loadTheme(theme));
  return themes.get(theme);
}

async function loadEdition(edition: number): Promise<void> {
  // Not named .gz, which some servers would unpack on the way.
  const { body } = await fetch(new URL(`../edition-${edition}.bin`, location.href));
  const unpacked = new Response(body?.pipeThrough(new DecompressionStream("gzip")));
  modules.set(edition, await WebAssembly.compile(await unpacked.arrayBuffer()));
}

async function loadTheme(theme: string): Promise<void> {
  const response = await fetch(new URL(`theme-${theme}.txt`, location.href));
  const text = await response.text();
  // Some hosts answer for a missing file with their front page.
  if (!response.ok || !text.startsWith("[")) throw new Error(`no ${theme} theme`);
  themes.set(theme, text);
}

/** Makes a call to the library. For as long as that wants something that can be fetched, makes it again. */
export async function fetching<T>(call: () => T): Promise<Awaited<T>> {
  const [made] = await Promise.allSettled([(async () => await call())()]);
  const loads = [...wanted.values()];
  wanted.clear();
  const fetches = await Promise.allSettled(loads.map((load) => load()));
  if (fetches.some(({ status }) => status === "fulfilled")) return await fetching(call);
  if (made.status === "rejected") throw made.reason;
  return made.value;
}
