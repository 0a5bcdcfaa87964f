// A cliff that is the crux of an expedition: the party comes as it is, and each step is kept for the mountain page.

import { follow } from "./cell";
import { button } from "./dom";
import { ask } from "./engine/ask";
import { addressOfExpedition, expeditions, keepExpedition } from "./mountain/kept";
import { enqueue } from "./notices";
import { session } from "./play/session";
import { borrow } from "./settings";
import { isSame, keep, recall } from "./store";
import { begin, resume, treasure, work } from "./work";

/** Opens the crux of the expedition that the address names, if it names one. */
export async function joinCrux(): Promise<void> {
  const id = new URLSearchParams(location.search).get("crux");
  const expedition = id ? await recall(`expedition ${id}`) : undefined;
  if (!expedition?.crux) return;
  const { crux, muster } = expedition;
  if (typeof muster.rules === "string") await borrow({ rules: muster.rules });
  if (!(await resume(crux.work, "replaceState"))) {
    await begin(await ask("openFile", new TextEncoder().encode(crux.file)), "replaceState");
    await treasure();
  }
  crux.work = work.value?.id ?? "";
  await keepExpedition(expedition);
  if (await recall(`climb ${crux.work}`)) return;
  const steps = [{ climb: crux.climb, lines: [], isRoll: false }];
  await keep(`climb ${crux.work}`, { setup: { rules: muster.rules, party: crux.party }, steps, rollsOn: false });
}

export function followCrux(): void {
  let way: HTMLElement | undefined;
  const update = async () => {
    const expedition = (await expeditions()).find(({ crux }) => crux?.work && crux.work === work.value?.id);
    way?.remove();
    if (!expedition?.crux) return;
    const { crux, id, peak } = expedition;
    // It waits its turn, so that the last step has been kept.
    const leave = () =>
      enqueue(() => Promise.resolve(addressOfExpedition(id)).then((address) => location.assign(address)));
    way = Object.assign(button("primary", leave, `Back to ${peak.name}`), { id: "to-mountain" });
    document.body.append(way);
    const climb = isSame(session.value?.setup.party, crux.party) ? session.value?.steps.at(-1)?.climb : undefined;
    if (climb && climb !== crux.climb) await keepExpedition({ ...expedition, crux: { ...crux, climb } });
  };
  follow([work, session], () => enqueue(update));
}
