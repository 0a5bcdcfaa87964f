// The ways that a cliff comes on show: a roll, a link, and a step of the history.

import { type Arrival, lentBy, type Step } from "./address";
import { ask, freshSeed, within } from "./engine/ask";
import type { Pins } from "./engine/shapes";
import { attempt, report, suggest } from "./notices";
import { loadRange } from "./ranges";
import { borrow, setPins } from "./settings";
import { lastSeen } from "./shelf";
import { cliff, entry, layer, pins, range, tab } from "./state";
import { begin, resume, visit, work } from "./work";

export function seeded(options: Pins): Pins {
  return { seed: String(freshSeed()), ...options };
}

export async function roll(step?: Step): Promise<void> {
  const before = cliff.value?.link;
  const recent = lastSeen().flatMap(({ plot }) => plot ?? []);
  const rolled = await ask("roll", seeded(pins.value), pins.value.seed ? undefined : recent);
  const isRepeat = rolled.link === before;
  await visit(rolled, isRepeat ? "replaceState" : step);
  const unpin = () => attempt(() => setPins({ ...pins.value, seed: "" }).then(() => roll()));
  if (isRepeat) suggest("The seed is pinned, so this is the same cliff.", ["Unpin it", unpin]);
}

/** Rolls with those pins that work. The others stay pinned, to be mended. */
export async function rollAnyhow(): Promise<void> {
  let sound: Pins = {};
  for (const [name, value] of Object.entries(pins.value)) {
    const tried = { ...sound, [name]: value };
    await ask("checkPins", tried).then(
      () => (sound = tried),
      () => undefined,
    );
  }
  await begin(await ask("roll", seeded(sound)).catch(() => ask("roll", seeded({}))), "replaceState");
}

export async function openLink(link: string, step: Step = "pushState"): Promise<void> {
  // A mountain's code starts with M, and it has a page of its own.
  const code = link.slice(link.indexOf("#") + 1).trim();
  if (/^M\d\w\w-/i.test(code)) {
    const query = /\?[^#]*/.exec(link)?.[0] ?? "";
    location.replace(`mountain.html${query}#${code}`);
    return;
  }
  const kept = lastSeen().find((card) => card.isKept && card.link === link);
  if (!(await resume(kept?.id, step))) {
    await visit(await ask("openLink", link).catch(within("That link cannot be opened")), step);
  }
  const sent = lentBy(link);
  if (Object.keys(sent).length) await borrow(sent);
}

/** A step of the history names its work, and so shows that as it now is, whatever its link was then. */
export async function followAddress({ link, visited }: Arrival): Promise<void> {
  const isHere = visited !== null && visited.id === work.value?.id;
  const isFound = isHere || (await resume(visited?.id, "replaceState"));
  if (!isFound && link) await openLink(link, "replaceState");
  if (!visited) return;
  entry.value = visited.entry ?? "cliff";
  if (isHere && visited.tab) tab.value = visited.tab;
  if (visited.layer === "range") await loadRange(visited.range ?? range.value?.id).catch(report);
  if (visited.layer !== "range" || range.value) layer.value = visited.layer;
}
