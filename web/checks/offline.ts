// Going offline, poor networks, new releases and old browsers.

import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { test, type TestContext } from "node:test";
import { type CliffFile, cragsmith, type Referee } from "./browser";
import { known, site, visit } from "./rig";
import { type Host, serve } from "./server";

async function host(t: TestContext, habits: Partial<Host> = {}): Promise<Host> {
  const server = Object.assign(await serve(), habits);
  t.after(server.stop);
  return server;
}

const isReady = (referee: Referee) => referee.page.locator(".notice", { hasText: "Ready to use offline" }).waitFor();
const isControlled = (referee: Referee) => referee.page.waitForFunction(() => navigator.serviceWorker.controller);

async function hasBooklet(referee: Referee): Promise<void> {
  assert.equal(String((await referee.download("cliff.pdf")).subarray(0, 4)), "%PDF");
}

test("once it says so it needs no server, even one that redirects .html", async (t) => {
  const server = await host(t, { dropsHtml: true });
  const referee = await visit(`${server.site}#${known.code}`);
  await isReady(referee);
  await server.stop();
  await referee.open(`${server.site}?again#${known.code}`);
  assert.equal(await referee.name(), known.name);
  await referee.press("Reroll the name");
  assert.notEqual(await referee.name(), known.name, "the old edition is kept too");
  await hasBooklet(referee);
  await referee.tab("table");
  await referee.press("Start the climb");
  const opening = referee.page.context().waitForEvent("page");
  await referee.press("Players' window");
  await (await opening).locator("#account li").first().waitFor();
});

test("a press that stalls or fails holds up nothing else", async (t) => {
  const server = await host(t, { stalls: /press\.wasm/ });
  const referee = await visit(server.site);
  await referee.tab("files");
  await referee.press(referee.page.locator(".sheet-file", { hasText: "key.md" }));
  const link = referee.link;
  await referee.press("New cliff");
  assert.notEqual(referee.link, link);

  await isControlled(referee);
  await server.stop();
  await referee.open(`${server.site}?again`);
  await referee.tab("files");
  assert.match(await referee.text(".colophon"), /Not yet ready/);
  await referee.press(referee.page.locator(".sheet-file", { hasText: "key.md" }));
  await referee.page.getByRole("alert").getByText("could not be fetched").waitFor();
});

test("a first cliff needs neither the whole engine nor another theme", async (t) => {
  const server = await host(t, { fails: /cragsmith\.wasm|press\.wasm|theme-(?!weird)/ });
  const referee = await visit(server.site);
  const { code } = JSON.parse(cragsmith("new", "--seed", "1", "--theme", "grim", "--json")) as CliffFile;
  assert.ok(await referee.name());
  await referee.open(`${server.site}?grim#${code ?? ""}`);
  await referee.page.getByRole("alert").getByText("grim theme has to be downloaded").waitFor();

  delete server.fails;
  await referee.open(`${server.site}?again#${code ?? ""}`);
  await referee.press("Reroll the name");
  assert.equal(String(await referee.download("cliff.json")), cragsmith("reroll", code ?? "", "name", "--json"));
});

test("after a release, an open page keeps its own build until it is reloaded", async (t) => {
  const [folder, next] = ["target/next-release", "1"];
  const build = readdirSync("dist").find((name) => /^\d+$/.test(name)) ?? "";
  rmSync(folder, { recursive: true, force: true });
  cpSync("dist", folder, { recursive: true });
  renameSync(`${folder}/${build}`, `${folder}/${next}`);
  for (const file of ["index.html", "offline.js"]) {
    writeFileSync(`${folder}/${file}`, readFileSync(`dist/${file}`, "utf8").replaceAll(build, next));
  }
  const server = await host(t);
  const referee = await visit(server.site);
  await isReady(referee);
  server.folder = folder;
  await referee.page.evaluate(async () => {
    await (await navigator.serviceWorker.ready).update();
  });
  await referee.button("Reload").waitFor();
  const newer = await referee.another();
  assert.equal(await newer.page.locator(`script[src="${next}/main.js"]`).count(), 1);
  await hasBooklet(referee);
});

test("it can be installed", async () => {
  const { page } = await visit(site);
  const tools = await page.context().newCDPSession(page);
  const { errors, data } = await tools.send("Page.getAppManifest");
  assert.deepEqual(errors, []);
  const { icons } = JSON.parse(data ?? "") as { icons: { src: string; sizes: string }[] };
  for (const { src, sizes } of icons) {
    const png = readFileSync(`dist/${src}`);
    assert.equal(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`, sizes);
  }
  const { installabilityErrors } = await tools.send("Page.getInstallabilityErrors");
  // A test's profile is a private one.
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );
});

test("a browser that is too old is told so", async () => {
  const { page } = await visit(site);
  assert.ok(await page.locator("#too-old").isHidden());
  await page.addInitScript(() => (WebAssembly.validate = () => false));
  await page.reload();
  await page.getByText("too old").waitFor();
  assert.ok(await page.locator("#desk").isHidden());
});
