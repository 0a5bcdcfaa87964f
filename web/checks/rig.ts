// One server and one browser for all the tests, and a fresh profile for each visitor.

import assert from "node:assert/strict";
import { after, afterEach } from "node:test";
import { cragsmith, type CliffFile, DESKTOP, launch, Referee } from "./browser";
import { serve } from "./server";

const KNOWN = "--edition 1 --seed 21 --rock granite --shape wall --climate temperate --height 70 --width 70 --grade 4";

const [server, browser] = await Promise.all([serve(), launch()]);
const faults: string[] = [];

export const site = server.site;
export const MAP = "0101 forest\n0102 mountain\n0201 mountain\n0202 mountains\n0301 water\n0302 hill\n";
/** The cliff that most tests open. It is of a frozen edition, so that it is always the same. */
export const known = JSON.parse(cragsmith("new", ...KNOWN.split(" "), "--json")) as CliffFile & { code: string };

export async function visit(address = `${site}#${known.code}`, screen = DESKTOP): Promise<Referee> {
  const profile = await browser.newContext({ ...screen, reducedMotion: "reduce" });
  profile.setDefaultTimeout(20_000);
  profile.on("weberror", (error) => faults.push(String(error.error())));
  profile.on("dialog", (dialog) => void dialog.accept());
  profile.on("request", (request) => {
    if (!/^(data:|(blob:)?http:\/\/127\.0\.0\.1:)/.test(request.url())) faults.push(`asked for ${request.url()}`);
  });
  return new Referee(await profile.newPage()).open(address);
}

afterEach(async () => {
  await Promise.all(browser.contexts().map((profile) => profile.close()));
  assert.deepEqual(faults.splice(0), []);
});
after(() => Promise.all([browser.close(), server.stop()]));
