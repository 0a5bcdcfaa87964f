// Running an expedition, a day at a time. It is kept in the browser, and any day can be undone.

import type { Day, DayChoice, Outfit, Peak, Trek } from "../../target/bindings/mountain-shapes";
import { button, type Child, field, fold, h, menu, part, refill, tick } from "../dom";
import { ask, freshSeed } from "../engine/ask";
import { freshId } from "../shelf";
import { keep, persist, recall } from "../store";
import type { Order } from "../workers/mountaineer";
import { askPeak, attempt } from "./ask";
import { type CruxUnderWay, expeditions, keepExpedition, type KeptExpedition } from "./kept";
import { count, musterForm, usualMuster } from "./muster";

/** What is offered to a party that carries nothing. */
const FIRST_PACK = { loads: 12, oxygen: 3 };

const MOST_CARRIED = 99;

/** The one with this id, or else the last on this mountain, or else a new one. */
export async function showExpedition({ file, name, ground }: Peak, outfit: Outfit, id?: string): Promise<void> {
  const peak = { file, name, ground };
  const here = (await expeditions()).filter((kept) => kept.peak.ground === ground);
  const kept = here.find((kept) => kept.id === id) ?? here[0];
  const fresh = async () => ({ id: freshId(), muster: await usualMuster(outfit), steps: [] });
  await new Expedition({ ...(kept ?? (await fresh())), peak }).show();
}

class Expedition {
  #kept: KeptExpedition;
  #draft: Order = {};

  constructor(kept: KeptExpedition) {
    this.#kept = kept;
  }

  async show(): Promise<void> {
    if (!this.#kept.steps.length) return this.#muster();
    if (this.#kept.crux) {
      this.#onCrux();
      return;
    }
    const day = await this.#ask([]);
    const { at_hand, can_repack } = day.morning;
    // Nobody means to leave a camp with empty packs.
    if (can_repack && !this.#draft.carry && day.trek.carried.food === 0 && at_hand.food > 0) {
      const oxygen = Math.min(at_hand.oxygen, FIRST_PACK.oxygen);
      this.#draft.carry = { oxygen, food: Math.min(at_hand.food, FIRST_PACK.loads - oxygen) };
      return this.show();
    }
    this.#morning(day);
  }

  #ask(orders: Order[]): Promise<Day> {
    const { muster, steps } = this.#kept;
    return askPeak("day", muster, steps.at(-1)?.trek ?? null, orders, this.#draft, freshSeed());
  }

  /** Makes a change, keeps it, and shows what follows. A crux or another tab may have moved the party on meanwhile. */
  #change(change: (kept: KeptExpedition) => unknown): void {
    const { id, peak, steps } = this.#kept;
    const seen = steps.length;
    attempt(async () => {
      this.#kept = { ...((await recall(`expedition ${id}`)) ?? this.#kept), peak };
      // The second of two quick presses was meant for a day that has gone.
      if (this.#kept.steps.length === seen) await change(this.#kept);
      await (this.#kept.steps.length ? keepExpedition(this.#kept) : keep(`expedition ${id}`));
      persist();
      await this.show();
    });
  }

  async #play(orders: Order[]): Promise<void> {
    const draft = this.#draft;
    this.#draft = {};
    const { trek, lines } = await this.#ask(orders).catch((refusal: unknown) => {
      this.#draft = draft;
      throw refusal;
    });
    this.#kept.steps.push({ trek, lines });
    delete this.#kept.crux;
  }

  async #muster(): Promise<void> {
    const { muster } = this.#kept;
    const form = musterForm(muster, await ask("roster", muster.rules), () => attempt(() => this.#muster()));
    const start = button("primary", () => this.#change(() => this.#play([])), "Start an expedition");
    refill(part("peak-trek"), form, h("div.line", {}, start));
  }

  #startCrux(order: Order): void {
    this.#change(async (kept) => {
      const trek = kept.steps.at(-1)?.trek;
      if (!trek) return;
      kept.crux = { ...(await askPeak("crux", kept.muster, trek, order)), order };
      await keepExpedition(kept);
      location.assign(this.#cruxAddress());
    });
  }

  #cruxAddress(): string {
    return `./?${new URLSearchParams({ crux: this.#kept.id })}`;
  }

  #onCrux(): void {
    const played = ({ order, climb }: CruxUnderWay) => [{ ...order, crux: JSON.parse(climb) as unknown }];
    const finish = () => this.#change(({ crux }) => crux && this.#play(played(crux)));
    const forget = () => this.#change((kept) => delete kept.crux);
    refill(
      part("peak-trek"),
      h("h2", {}, "The expedition"),
      h("p", {}, "The party is on the crux. It comes off with the hurts and gear that it has there now."),
      h("p", {}, "If it has not topped out, the day is lost."),
      h(
        "div.line",
        {},
        button("primary", finish, "Finish the day"),
        button("small", () => location.assign(this.#cruxAddress()), "Back to the cliff"),
        button("small", forget, "Undo"),
      ),
    );
  }

  #morning({ morning }: Day): void {
    const { steps } = this.#kept;
    const undo = (kept: KeptExpedition) => {
      this.#draft = {};
      kept.steps.pop();
    };
    const end = () => confirm("Forget this expedition?") && this.#change((kept) => kept.steps.splice(0));
    const lines = steps.flatMap((step) => step.lines);
    const days = [...new Set(lines.map(({ day }) => day))].reverse().map((day) => {
      const told = lines.filter((line) => line.day === day).map(({ text }) => text);
      return h("p", {}, h("b", {}, `Day ${day}. `), told.join(" "));
    });
    refill(
      part("peak-trek"),
      h("h2", {}, "The expedition"),
      days[0],
      h("p", {}, h("a", { href: `#${morning.place}` }, h("b", {}, morning.facts[0]))),
      h("p", {}, morning.facts.slice(1).join(" ")),
      ...this.#packing(morning),
      ...morning.choices.map((choice) => this.#choice(choice)),
      this.#adjustments(morning),
      days.length > 1 && fold("Earlier days", ...days.slice(1)),
      h(
        "div.line",
        {},
        button("small", () => this.#change(undo), "Undo"),
        button("small", end, "End"),
      ),
    );
  }

  #packing({ at_hand, can_repack, porters, choices }: Day["morning"]): Child[] {
    const draft = this.#draft;
    const set = (part: Order) => this.#change(() => Object.assign(draft, part));
    const carry = () => draft.carry ?? this.#kept.steps.at(-1)?.trek.carried ?? at_hand;
    const sites = porters.map(([camp, name]): [string, string] => [String(camp), name]);
    const send = (camp: string) => set({ send_porters: camp ? Number(camp) : null });
    const loads = h(
      "div.line",
      {},
      count("Food to carry", carry().food, (food) => set({ carry: { ...carry(), food } })),
      at_hand.oxygen > 0 &&
        count("Oxygen to carry", carry().oxygen, (oxygen) => set({ carry: { ...carry(), oxygen } })),
      sites.length > 0 &&
        field("Porters stock", menu([["", "nowhere"], ...sites], String(draft.send_porters ?? ""), send)),
    );
    const crux = choices.some(({ cliff }) => cliff);
    return [
      can_repack && loads,
      tick("Start in the dark", draft.early ?? false, (early) => set({ early })),
      crux &&
        tick("The crux was climbed on paper", draft.crux_climbed ?? false, (crux_climbed) => set({ crux_climbed })),
    ];
  }

  #choice({ label, note, is_allowed, cliff, order, days }: DayChoice): HTMLElement {
    const play = () => this.#change(() => this.#play(Array<Order>(days).fill(order)));
    const take = button("day", play, label, h("small", {}, note));
    take.disabled = !is_allowed;
    const crux = cliff && is_allowed && button("small", () => this.#startCrux(order), "Play its crux pitch by pitch");
    return h("div", {}, take, crux);
  }

  /** What an encounter has cost. */
  #adjustments({ climbers }: Day["morning"]): HTMLElement {
    const now = this.#kept.steps.at(-1)?.trek;
    const adjust = (change: (trek: Trek, to: number) => void) => (to: number) =>
      this.#change(() => {
        const trek = structuredClone(this.#kept.steps.at(-1)?.trek);
        if (!trek) return;
        change(trek, to);
        this.#kept.steps.push({ trek, lines: [] });
      });
    const healths = climbers.map(([name, full], who) => {
      const set = adjust((trek, to) => Object.assign(trek.climbers[who] ?? {}, { health: to }));
      return count(`${name} (of ${full})`, now?.climbers[who]?.health ?? 0, set, [-1, full]);
    });
    const gear = [
      count(
        "Ropes",
        now?.ropes ?? 0,
        adjust((trek, to) => (trek.ropes = to)),
        [0, MOST_CARRIED],
      ),
      count(
        "Food carried",
        now?.carried.food ?? 0,
        adjust((trek, to) => (trek.carried.food = to)),
        [0, MOST_CARRIED],
      ),
    ];
    const note = h("small", {}, "Change these after an encounter. Health −1 is dead.");
    return h("div", {}, h("div.line", {}, ...healths, ...gear), note);
  }
}
