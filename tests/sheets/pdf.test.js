import assert from "node:assert/strict";
import { test } from "node:test";
import { getDocument } from "pdfjs-dist/legacy/build/pdf.mjs";
import { AWKWARD, awkward, make } from "./cliffs.js";

/** Lines break anywhere, so spaces are left out of every comparison. @param {string} text */
const squeezed = (text) => text.replace(/\s/g, "").toLowerCase();

/** The words between a text's marks. @param {string | undefined} prose */
const phrases = (prose) => (prose ?? "").split(/\{[^}]*\}/).map(squeezed);

/** @param {Buffer} bytes */
async function open(bytes) {
  const pdf = await getDocument({ data: new Uint8Array(bytes), stopAtErrors: true }).promise;
  const pages = await Promise.all(Array.from({ length: pdf.numPages }, (_, n) => pdf.getPage(n + 1)));
  const contents = await Promise.all(pages.map((page) => page.getTextContent()));
  const texts = contents.map(({ items }) => squeezed(items.map((item) => ("str" in item ? item.str : "")).join("")));
  return { pdf, pages, texts };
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
    const { pdf, pages, texts } = await open(read("cliff.pdf"));
    const keyed = [...cliff.stances, ...cliff.pitches, ...cliff.routes];

    await t.test("has every entry, each whole on one page", () => {
      for (const entry of [...keyed, ...cliff.creatures, ...cliff.encounters.rows]) {
        const parts = [squeezed(entry.name), ...phrases(entry.text), ...phrases(entry.secret)];
        assert.ok(texts.some((text) => parts.every((part) => text.includes(part))), entry.name);
      }
    });

    await t.test("has a bookmark that opens the page of each stance keyed in full", async () => {
      const bookmarks = (await pdf.getOutline()).flatMap((section) => section.items);
      for (const { id, name, text } of cliff.stances.filter((stance) => !stance.terse)) {
        const bookmark = bookmarks.find(({ title }) => title === `${id}. ${name}`);
        assert.ok(texts[await pdf.getPageIndex(bookmark.dest[0])].includes(phrases(text)[0]), id);
      }
    });

    await t.test("has a link for both ends of every exit", async () => {
      const links = (await Promise.all(pages.slice(2).map((page) => page.getAnnotations()))).flat();
      assert.ok(links.length >= 2 * cliff.stances.flatMap((stance) => stance.exits).length);
      assert.ok(links.every((link) => link.dest.length > 0));
    });

    await t.test("ends with a handout that gives nothing away", async () => {
      const handout = /** @type {string} */ (texts.pop());
      const coded = texts.map((text) => text.includes(squeezed(cliff.code)));
      assert.ok(coded.slice(0, -1).every(Boolean));
      if (texts.length % 2 === 1) {
        const back = texts[texts.length - 1];
        assert.ok(back.includes("timetrack") && !coded.pop() && !back.includes("referee:"), "the back of the handout");
      }
      assert.ok(!handout.includes(squeezed(cliff.code)) && !handout.includes("referee"));
      assert.ok(cliff.pitches.every(({ name }) => name.length < 12 || !handout.includes(squeezed(name))));
      assert.deepEqual(await pages[pages.length - 1].getAnnotations(), []);
    });

    if (cliff.stances.length <= 22) {
      await t.test("runs the cliff from page 2", () => {
        const needed = [...cliff.stances.map(({ id, name }) => id + name), ...cliff.pitches.map(({ id }) => id)];
        needed.push(...cliff.encounters.rows.map(({ name }) => name), "checklist", "fall");
        needed.push(...cliff.weather.flower.map(({ name }, n) => `${n + 1}${name}`));
        needed.forEach((words) => assert.ok(texts[1].includes(squeezed(words)), words));
      });
    }
  });
}

test("awkward names are searchable, even a character that the fonts lack", async () => {
  const { texts } = await open(awkward("cliff.pdf").read("cliff.pdf"));
  AWKWARD.forEach((name, n) => assert.ok(texts[1].includes(squeezed(`S${n + 1}${name}`)), name));
});
