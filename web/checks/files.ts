// Downloads, and everything that can be dropped in.

import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { unzipSync } from "fflate";
import { cragsmith, type Referee } from "./browser";
import { known, MAP, site, visit } from "./rig";

const FOLDER = "target/files";
const PACK = "../examples/salt-mine";
const SAVED = "../tests/samples/saved";
const SKETCH = "../examples/the-bellwether.toml";

rmSync(FOLDER, { recursive: true, force: true });
mkdirSync(FOLDER, { recursive: true });

function written(name: string, text: string): string {
  writeFileSync(`${FOLDER}/${name}`, text);
  return `${FOLDER}/${name}`;
}

test("every sheet that the command line writes can be downloaded", async () => {
  const referee = await visit();
  await referee.tab("files");
  const offered = (await referee.page.locator(".sheet-file small").allTextContents()).filter((it) => it !== "all.zip");
  for (const sheet of cragsmith("new", "--help").match(/\b[a-z]+\.(pdf|html|png|md|json|svg|csv|zip)\b/g) ?? []) {
    assert.ok(offered.includes(sheet), sheet);
  }
  cragsmith("open", known.code, "--only", offered.join(), "--out", `${FOLDER}/all`);
  assert.equal(readdirSync(`${FOLDER}/all`).filter((name) => offered.includes(name)).length, offered.length);
  const zipped = unzipSync(await referee.download("all.zip"));
  assert.deepEqual(Object.keys(zipped), offered);
  for (const sheet of offered) {
    const got = Buffer.from(zipped[sheet] ?? []);
    const wanted = readFileSync(`${FOLDER}/all/${sheet}`);
    if (/\.(md|json|csv)$/.test(sheet)) assert.equal(String(got), String(wanted), sheet);
    // Pixels may differ between machines in their last bit.
    assert.deepEqual(got.subarray(0, 8), wanted.subarray(0, 8), sheet);
    assert.ok(Math.abs(got.length / wanted.length - 1) < 0.03, sheet);
  }
  assert.doesNotMatch(String(await referee.download("key.md")), /\.png/, "a key that comes alone names no pictures");
});

test("a battle map of one place is the command line's", async () => {
  const referee = await visit();
  await referee.tab("files");
  await referee.page.getByLabel("Battle map of").selectOption("S2");
  const got = Buffer.from(await referee.download("vtt.png"));
  cragsmith("open", known.code, "--only", "vtt.png", "--around", "S2", "--out", `${FOLDER}/around`);
  const wanted = readFileSync(`${FOLDER}/around/vtt.png`);
  // The header holds the size.
  assert.deepEqual(got.subarray(0, 24), wanted.subarray(0, 24));
  assert.ok(Math.abs(got.length / wanted.length - 1) < 0.03);
});

test("a cliff file, a referee's PNG, a page and a sketch each open", async () => {
  cragsmith("open", known.code, "--out", `${FOLDER}/default`);
  const referee = await visit(site);
  for (const sheet of ["cliff.json", "topo.png", "cliff.html"]) {
    await referee.press("New cliff");
    await referee.drop(sheet, readFileSync(`${FOLDER}/default/${sheet}`));
    assert.equal(referee.link, known.code, sheet);
  }
  await referee.drop("sketch.toml", readFileSync(SKETCH));
  const sketched: unknown = JSON.parse(cragsmith("open", SKETCH, "--json"));
  assert.deepEqual(await referee.file(), sketched);
  assert.deepEqual(await (await visit(referee.page.url())).file(), sketched);
});

test("a bad file gets a message that names it, and the cliff stays", async () => {
  const referee = await visit();
  const bad: [string, Buffer | string, RegExp][] = [
    ["players.png", await referee.download("players.png"), /carries no cliff/],
    ["cliff.json", JSON.stringify(known).slice(0, 900), /cut short/],
    ["empty.json", "", /empty/],
    ["sketch.toml", 'rock = "granit"', /line 1.*granite/],
    ["tables.toml", 'detail = ["[nonesuch]"]', /nonesuch/],
    ["map.wxx", Buffer.from([0x1f, 0x8b, 8, 0]), /damaged/],
  ];
  for (const [name, content, message] of bad) {
    await referee.drop(name, content);
    const shown = await referee.text("[role=alert]");
    assert.match(shown, message);
    assert.ok(shown.includes(name) && !shown.includes("--"), shown);
    assert.equal(referee.link, known.code);
  }
});

test("extra tables give the command line's cliff, last, and can be removed", async () => {
  const rows = "A [red|blue] sock is jammed in the crack.\nSomebody has left a spoon.\n";
  const wanted = cragsmith("new", "--seed", "8", "--tables", written("detail.txt", rows), "--json");
  const referee = await visit();
  await referee.drop("detail.txt", rows);
  await referee.reload();
  await referee.tab("options");
  await referee.page.getByRole("textbox", { name: "Seed" }).fill("8");
  await referee.press("New cliff");
  assert.equal(String(await referee.download("cliff.json")), wanted);
  assert.equal(await (await visit(referee.page.url())).name(), await referee.name(), "its link needs no tables");
  await referee.press("Remove detail.txt");
  await referee.press("New cliff");
  assert.equal(String(await referee.download("cliff.json")), cragsmith("new", "--seed", "8", "--json"));
});

test("a map shows its range, and a tap on a hex opens that hex's cliff", async () => {
  const listed = cragsmith("range", written("vale.txt", MAP), "--seed", "winter", "--json");
  const { cliffs } = JSON.parse(listed) as { cliffs: { hex: string; code: string }[] };
  assert.equal(cliffs.length, 3);
  const referee = await visit();
  await referee.drop("vale.txt", MAP);
  await referee.page.getByLabel("Range seed").fill("winter");
  await referee.press("Redraw");
  await referee.reload();
  for (const { hex, code } of cliffs) {
    await referee.tap(hex, "polygon");
    assert.equal(referee.link, code);
    await referee.back();
  }
});

async function openAll(referee: Referee, paths: string[]): Promise<void> {
  await referee.tab("files");
  const choosing = referee.page.waitForEvent("filechooser");
  await referee.button("Open a file").click();
  await (await choosing).setFiles(paths);
  await referee.settled();
}

test("any mix of files is sorted by what they hold, and a bad one stops no other", async () => {
  const referee = await visit();
  const pack = readdirSync(PACK).map((name) => `${PACK}/${name}`);
  await openAll(referee, [
    written("broken.json", "{"),
    ...pack,
    `${SAVED}/tables/workbook.xlsx`,
    written("valley.txt", MAP),
  ]);
  assert.match(await referee.text("[role=alert]"), /^broken.json: [^\n]*$/);
  assert.match(await referee.text("#key h1"), /Valley/);
  await referee.tab("files");
  const shown = await referee.text(".own-file");
  assert.match(shown, /Salt-find: 3 rows on 1d6, used by the slot/);
  assert.match(shown, /Workbook: 2 rows on 1d2, not used/);
});

test("files that use each other, and a pinned theme, can be removed", async () => {
  const referee = await visit();
  await openAll(referee, [`${PACK}/salt-mine.toml`, `${PACK}/salt-find.csv`]);
  await referee.tab("options");
  await referee.choose("Theme", "salt");
  await referee.tab("files");
  await referee.press("Remove salt-find.csv");
  assert.match(await referee.text(".own-file .fault"), /salt-find/);
  await referee.press("Remove salt-mine.toml");
  await referee.press("New cliff");
  assert.equal(await referee.text("[role=alert], .own-file"), "");
});

test("a menu says what a table is for, as the command's colon does", async () => {
  const note = `${SAVED}/tables/two-tables.md`;
  const uses = ["Finds:ledges", "Smells:treasure"].flatMap((use) => ["--tables", `${note}#${use}`]);
  const referee = await visit();
  await openAll(referee, [note]);
  await referee.choose("Use smells for", "treasure");
  await referee.reload();
  await referee.tab("options");
  await referee.page.getByRole("textbox", { name: "Seed" }).fill("8");
  await referee.press("New cliff");
  assert.equal(String(await referee.download("cliff.json")), cragsmith("new", "--seed", "8", ...uses, "--json"));
});
