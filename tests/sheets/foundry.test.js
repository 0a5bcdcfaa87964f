import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { unzipSync } from "fflate";
import { AWKWARD, awkward, make } from "./cliffs.js";

/** Runs an installed tool. @param {string} tool @param {string[]} words @param {string} home */
function run(tool, words, home) {
  const env = { ...process.env, HOME: home, XDG_DATA_HOME: home };
  return spawnSync(join(import.meta.dirname, "node_modules/.bin", tool), words, { encoding: "utf8", env });
}

/** Installs a module, and reads its pack with Foundry's own tool. @param {ReturnType<typeof make>} made */
function install({ folder, read }) {
  const files = unzipSync(read("foundry.zip"));
  for (const [name, bytes] of Object.entries(files)) {
    assert.match(name, /^[a-z0-9-]+(\/\w[\w.-]*)+$/);
    mkdirSync(dirname(join(folder, "modules", name)), { recursive: true });
    writeFileSync(join(folder, "modules", name), bytes);
  }
  const [id] = readdirSync(join(folder, "modules"));
  const manifest = JSON.parse(readFileSync(join(folder, "modules", id, "module.json"), "utf8"));
  assert.equal(manifest.id, id);
  const [pack, out] = [join(folder, "modules", id, manifest.packs[0].path), join(folder, "unpacked")];
  const unpack = ["package", "unpack", "-n", "cliff", "--id", id, "--type", "Module"];
  const { status, stderr } = run("fvtt", [...unpack, "--in", dirname(pack), "--out", out], folder);
  assert.equal(status, 0, stderr);
  const [record, ...others] = readdirSync(out);
  assert.deepEqual(others, []);
  return { manifest, adventure: JSON.parse(readFileSync(join(out, record), "utf8")) };
}

/** @typedef {{_id: string, name: string, text: {content: string}, ownership: {default: number}}} JournalPage */

const made = make("foundry.zip", "new", "--seed", "1");
const big = make("foundry.zip", "new", "--seed", "4", "--height", "400");

for (const [name, cliff] of Object.entries({ default: made, big })) {
  test(`each stance and pitch of a ${name} cliff has a pin, to a page that tells of it and that players cannot see`, () => {
    const { adventure } = install(cliff);
    const [[scene], [journal]] = [adventure.scenes, adventure.journal];
    const pages = new Map(/** @type {JournalPage[]} */ (journal.pages).map((page) => [page._id, page]));
    const keyed = [...cliff.cliff.stances, ...cliff.cliff.pitches];
    assert.equal(scene.notes.length, keyed.length);
    keyed.forEach(({ id }, n) => {
      const note = scene.notes[n];
      assert.equal(note.entryId, journal._id);
      const page = pages.get(note.pageId);
      assert.ok(page?.name.split(".")[0] === id || page?.text.content.includes(`<b class="lead">${id}</b>`), id);
      assert.ok(note.x >= 0 && note.x <= scene.width && note.y >= 0 && note.y <= scene.height);
    });
    assert.ok([journal, ...pages.values(), ...adventure.tables].every((secret) => secret.ownership.default === 0));
    const links = [...JSON.stringify(adventure).matchAll(/JournalEntryPage\.(\w+)\]/g)];
    assert.ok(links.length > keyed.length && links.every(([, id]) => pages.has(id)));
    const picture = cliff.read(scene.background.src);
    assert.deepEqual([picture.readUInt32BE(16), picture.readUInt32BE(20)], [scene.width, scene.height]);
    for (const { grid, width, height, background, notes } of adventure.scenes.slice(1)) {
      const close = cliff.read(background.src);
      assert.deepEqual([close.readUInt32BE(16), close.readUInt32BE(20)], [width, height]);
      assert.deepEqual([grid.type, width % grid.size, height % grid.size], [1, 0, 0]);
      assert.ok(notes.every((/** @type {{pageId: string}} */ note) => pages.has(note.pageId)));
    }
    const [encounters, falls] = adventure.tables;
    assert.deepEqual([encounters.results.length, falls.results.length], [cliff.cliff.encounters.rows.length, 11]);
  });
}

/**
 * As TypeScript. The types take some numbers only by name, so each name is checked to be that number.
 * @param {unknown} data
 */
const typed = (data) =>
  JSON.stringify(data)
    .replaceAll(/"default":(\d+)/g, "default: CONST.DOCUMENT_OWNERSHIP_LEVELS.NONE satisfies $1")
    .replaceAll(/"format":(\d+)/g, "format: CONST.JOURNAL_ENTRY_PAGE_FORMATS.HTML satisfies $1")
    .replaceAll('"type":1,', "type: CONST.GRID_TYPES.SQUARE satisfies 1,")
    .replaceAll(/"type":(\d+)/g, "type: CONST.GRID_TYPES.HEXEVENQ satisfies $1");

test("Foundry's published types accept the documents, and refuse a misspelt field", () => {
  const { adventure } = install(make("foundry.zip", "new", "--seed", "2"));
  const { scenes, journal, tables, _key, ...rest } = adventure;
  assert.equal(_key, `!adventures!${adventure._id}`);
  const lines = [
    `export const adventure: Adventure.CreateData = ${typed(rest)};`,
    `export const scenes: Scene.CreateData[] = ${typed(scenes)};`,
    `export const journal: JournalEntry.CreateData[] = ${typed(journal)};`,
    `export const tables: RollTable.CreateData[] = ${typed(tables)};`,
    "// @ts-expect-error",
    `export const wrong: Scene.CreateData[] = ${typed(scenes).replace("iconSize", "iconSise")};`,
  ];
  const types = ["@league-of-foundry-developers/foundry-vtt-types"];
  const compilerOptions = { types, strict: true, skipLibCheck: true, target: "esnext", moduleResolution: "bundler" };
  writeFileSync(join(made.folder, "documents.ts"), lines.join("\n"));
  writeFileSync(join(made.folder, "tsconfig.json"), JSON.stringify({ compilerOptions, files: ["documents.ts"] }));
  const { status, stdout } = run("tsc", ["--noEmit", "-p", made.folder], made.folder);
  assert.equal(status, 0, stdout);
});

test("awkward names stay text, and none becomes a roll or a macro", () => {
  const pages = /** @type {JournalPage[]} */ (install(awkward("foundry.zip")).adventure.journal[0].pages);
  AWKWARD.forEach((name, n) => assert.ok(pages.some((page) => page.name === `S${n + 1}. ${name}`), name));
  pages.forEach(({ text }) => assert.doesNotMatch(text.content, /<script|\[\[|@Macro\[/));
});
