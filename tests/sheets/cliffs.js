// Cliffs for the tests, made by the command line as a referee would make them.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

const HERE = import.meta.dirname;
const PROGRAM = resolve(HERE, "../..", process.env.CARGO_TARGET_DIR ?? "target", "debug/cragsmith");

/** Names that must stay plain text in every format. */
export const AWKWARD = [
  "<script>document.title='run'</script>",
  "=1+1",
  "a|b",
  "../x",
  "Ærøskøbing",
  "*a* [b](c) &amp; `d` #e",
  "[[1d6]] @Macro[x]",
  "龍",
];

/**
 * @typedef {{pitch: string, to: string, text: string, secret?: string}} Exit
 * @typedef {{id: string, name: string, text: string, secret?: string}} Keyed
 * @typedef {object} Cliff
 * @property {string} name
 * @property {string} code
 * @property {{text: string, secret?: string}} legend
 * @property {{text: string, secret?: string}} lure
 * @property {{stances?: string[]} | null} landmark
 * @property {(Keyed & {exits: Exit[], terse?: boolean})[]} stances
 * @property {Keyed[]} pitches
 * @property {{name: string}[]} formations
 * @property {Keyed[]} routes
 * @property {Keyed[]} creatures
 * @property {{id: string, feature: string}[]} hexes
 * @property {{rows: Keyed[]}} encounters
 * @property {{flower: Keyed[]}} weather
 */

/** A new, empty folder. */
export function scratch() {
  mkdirSync(join(HERE, "made"), { recursive: true });
  return mkdtempSync(join(HERE, "made", "cliff-"));
}

/** Runs cragsmith for `files` and the cliff file. @param {string} files @param {string[]} command */
export function make(files, ...command) {
  const folder = scratch();
  execFileSync(PROGRAM, [...command, "--only", `${files},cliff.json`, "--out", folder], { stdio: "pipe" });
  /** @param {string} file */
  const read = (file) => readFileSync(join(folder, file));
  return { folder, read, cliff: /** @type {Cliff} */ (JSON.parse(read("cliff.json").toString())) };
}

/** A cliff edited by hand, so that its first stances have the awkward names. @param {string} files */
export function awkward(files) {
  const { cliff } = make("key.md", "new", "--seed", "1", "--height", "120");
  AWKWARD.forEach((name, n) => (cliff.stances[n].name = name));
  cliff.name = AWKWARD[0];
  delete cliff.landmark?.stances;
  cliff.encounters.rows[0].name = AWKWARD[2];
  const file = join(scratch(), "edited.json");
  writeFileSync(file, JSON.stringify(cliff));
  return make(files, "open", file);
}
