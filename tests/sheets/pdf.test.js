import assert from "node:assert/strict";
import { test } from "node:test";
import { getDocument } from "pdfjs-dist/legacy/build/pdf.mjs";
import { AWKWARD, awkward, make } from "./cliffs.js";

/** The height of the footer, in points. */
const FOOTER = 26;

/** Lines break anywhere, so spaces are left out of every comparison. @param {string} text */
const squeezed = (text) => text.replace(/\s/g, "").toLowerCase();

/** The words between a text's marks and stars. @param {string | undefined} prose */
const phrases = (prose) => (prose ?? "").split(/\{[^}]*\}|\*\*/).map(squeezed);

/** @param {Buffer} bytes */
async function open(bytes) {
  const pdf = await getDocument({ data: new Uint8Array(bytes), stopAtErrors: true }).promise;
  const pages = await Promise.all(Array.from({ length: pdf.numPages }, (_, n) => pdf.getPage(n + 1)));
  const contents = await Promise.all(pages.map((page) => page.getTextContent()));
  const runs = contents.map(({ items }) => items.flatMap((item) => ("str" in item && item.str.trim() ? [item] : [])));
  const texts = runs.map((page) => squeezed(page.map(({ str }) => str).join("")));
  return { pdf, pages, runs, texts };
}

/**
 * How many pages come before the reference page, and their words without the footers.
 * @param {Awaited<ReturnType<typeof open>>} booklet
 */
function body({ runs, texts }) {
  const reference = texts.findIndex((text) => text.includes("timetrack"));
  const pages = runs.slice(0, reference).map((page) => page.filter(({ transform }) => transform[5] > FOOTER));
  const columns = pages.map((page) => squeezed(page.map(({ str }) => str).join("")));
  return { pages: reference, text: columns.join("") };
}

/** Whether `words` are in `text`, in one piece or cut once where a column ends. @param {string} text @param {string} words */
function holds(text, words) {
  const cuts = Array.from(words, (_, at) => [words.slice(0, at), words.slice(at)]);
  return !words || cuts.some(([head, tail]) => text.includes(head) && text.includes(tail, text.indexOf(head)));
}

for (const options of [
  "--seed 1",
  "--seed 2 --paper letter --style ink --rules d100 --units ft --theme expedition",
  "--seed 3 --height 25 --rules ose",
  "--seed 5 --height 160 --width 160",
  "--seed 4 --height 400 --rules 5e",
]) {
  test(`the booklet of ${options}`, async (t) => {
    const { cliff, read } = make("cliff.pdf", "new", ...options.split(" "));
    const booklet = await open(read("cliff.pdf"));
    const { pdf, pages, runs, texts } = booklet;
    const key = body(booklet);
    const exits = cliff.stances.flatMap((stance) => stance.exits);

    await t.test("has every word of every entry before the reference page", () => {
      const keyed = [...cliff.stances, ...cliff.pitches, ...cliff.routes, ...cliff.creatures, ...cliff.encounters.rows];
      for (const entry of [...keyed, ...exits, cliff.legend, cliff.lure]) {
        const parts = ["name" in entry ? squeezed(String(entry.name)) : "", ...phrases(entry.text), ...phrases(entry.secret)];
        parts.forEach((part) => assert.ok(holds(key.text, part), part));
      }
    });

    await t.test("has nothing under 7 pt on the topo, in the key, or among the hexes' numbers", () => {
      const numbers = runs[key.pages + 1].filter(({ str }) => /^\d{4}$/.test(str));
      const small = [...runs.slice(0, key.pages + 1).flat(), ...numbers].filter(({ height }) => height < 6.95);
      assert.deepEqual(small.map(({ str, height }) => `${str}: ${height.toFixed(1)}`), []);
    });

    await t.test("has the weather, the time track and the rules on one page", () => {
      const needed = ["timetrack", "checklist", "fall", ...cliff.weather.flower.map(({ name }) => name)];
      needed.forEach((words) => assert.ok(texts[key.pages].includes(squeezed(words)), words));
      assert.ok(texts[key.pages + 1].includes("hexmap"));
    });

    await t.test("has a bookmark that opens the page of each stance keyed in full", async () => {
      const bookmarks = (await pdf.getOutline()).flatMap((section) => section.items);
      for (const { id, name } of cliff.stances.filter((stance) => !stance.terse)) {
        const bookmark = bookmarks.find(({ title }) => title.split(".")[0] === id);
        assert.ok(texts[await pdf.getPageIndex(bookmark.dest[0])].includes(squeezed(name)), id);
      }
    });

    await t.test("has a link for every exit", async () => {
      const links = (await Promise.all(pages.map((page) => page.getAnnotations()))).flat();
      assert.ok(links.length >= exits.length);
      assert.ok(links.every((link) => link.dest.length > 0));
    });

    await t.test("ends with a handout that gives nothing away", async () => {
      const handout = texts[texts.length - 1];
      const coded = texts.slice(0, -1).map((text) => text.includes(squeezed(cliff.code)));
      assert.ok(coded.every(Boolean));
      assert.equal(texts.length % 2, 1, "the handout has a sheet of its own");
      assert.ok(!handout.includes(squeezed(cliff.code)) && !handout.includes("referee"));
      // A formation is seen from the ground, and its pitches share its name.
      const isSeen = (/** @type {string} */ name) => cliff.formations.some((formation) => formation.name === name);
      assert.ok(cliff.pitches.every(({ name }) => name.length < 12 || isSeen(name) || !handout.includes(squeezed(name))));
      assert.deepEqual(await pages[pages.length - 1].getAnnotations(), []);
    });

    if (!options.includes("--height")) {
      await t.test("runs the cliff from pages 1 and 2", () => assert.equal(key.pages, 2));
    }
  });
}

test("a wall of 1,000 m takes 14 pages at most", async () => {
  const { pages } = await open(make("cliff.pdf", "new", "--seed", "6", "--height", "1000").read("cliff.pdf"));
  assert.ok(pages.length <= 14, `${pages.length} pages`);
});

test("awkward names are searchable, even a character that the fonts lack", async () => {
  const { texts } = await open(awkward("cliff.pdf").read("cliff.pdf"));
  AWKWARD.forEach((name) => assert.ok(texts.join("").includes(squeezed(name)), name));
});
