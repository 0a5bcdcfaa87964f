// Running an expedition, a day at a time. It is kept in the browser, and any day can be undone.

import { button, type Child, field, fold, h, menu, part, refill, tick } from "../dom";
import { ask, attempt, type Choice, type Day, freshSeed, type Line, type Order, type Party } from "./ask";
import type { Peak, Trek } from "./ask";

/** The parts of `mountain.json` that tell one mountain from another. */
interface Ground {
  massif: { ink: number };
  height_m: number;
  legs: { days: number }[];
}

interface Kept {
  party: Party;
  /** The last is now. Each has the lines that led to it. */
  steps: { trek: Trek; lines: Line[] }[];
}

const MOST_CLIMBERS = 12;
/** What is offered to a party that carries nothing. */
const FIRST_PACK = { loads: 12, oxygen: 3 };

function count(label: string, value: number, change: (value: number) => void, least = 0): HTMLElement {
  const box = h("input", { type: "number", min: String(least), value: String(value), required: true });
  box.onchange = () => box.reportValidity() && change(box.valueAsNumber);
  return field(label, box);
}

export class Expedition {
  #kept: Kept;
  #draft: Order = {};
  readonly #shelf: string;

  constructor(
    readonly peak: Peak,
    readonly rules: string,
  ) {
    // A reroll changes the words and the code, but not the ground, so the expedition goes on.
    const { massif, height_m, legs } = JSON.parse(peak.file) as Ground;
    this.#shelf = `cragsmith expedition ${[massif.ink, height_m, rules, ...legs.map(({ days }) => days)].join(" ")}`;
    const stored = localStorage.getItem(this.#shelf);
    this.#kept = stored ? (JSON.parse(stored) as Kept) : { party: peak.party, steps: [] };
  }

  async show(): Promise<void> {
    if (!this.#kept.steps.length) {
      this.#muster();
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
    const { party, steps } = this.#kept;
    const request = { party, orders, trek: steps.at(-1)?.trek, draft: this.#draft, seed: freshSeed() };
    return ask({ ...request, rules: this.rules }, this.peak.file);
  }

  /** Makes a change, keeps it, and shows what follows. */
  #change(change: () => unknown): void {
    attempt(async () => {
      await change();
      localStorage.setItem(this.#shelf, JSON.stringify(this.#kept));
      await this.show();
    });
  }

  #play(orders: Order[]): void {
    const before = this.#kept.steps.length;
    this.#change(async () => {
      // The second of two quick presses was meant for a day that has gone.
      if (this.#kept.steps.length !== before) return;
      this.#draft = {};
      const { trek, lines } = await this.#ask(orders);
      this.#kept.steps.push({ trek, lines });
    });
  }

  #muster(): void {
    const { party } = this.#kept;
    const rows = party.climbers.map((climber) => {
      const name = h("input", { value: String(climber["name"]), onchange: () => (climber["name"] = name.value) });
      const scores = this.peak.sheet
        .filter(({ minor }) => !minor)
        .map(({ id, label }) => count(label, Number(climber[id]), (score) => (climber[id] = score), -10));
      return h("div.line", {}, field("Name", name), ...scores);
    });
    const size = party.climbers.length;
    const add = () => party.climbers.push({ ...party.climbers.at(-1), name: `Climber ${size + 1}` });
    const resize = h(
      "div.line",
      {},
      size < MOST_CLIMBERS && button("small", () => this.#change(add), "Add a climber"),
      size > 1 && button("small", () => this.#change(() => party.climbers.pop()), "Remove the last"),
      tick("Oxygen at the base camp", party.oxygen, (has) => (party.oxygen = has)),
    );
    const start = button("primary", () => this.#play([]), "Start an expedition");
    refill(part("peak-trek"), fold("The party", ...rows, resize), h("div.line", {}, start));
  }

  #morning({ morning }: Day): void {
    const { steps } = this.#kept;
    const undo = () => {
      this.#draft = {};
      steps.pop();
    };
    const end = () => confirm("Forget this expedition?") && this.#change(() => steps.splice(0));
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
    const send = (camp: string) => set({ send_porters: camp ? Number(camp) : undefined });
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
        tick("The crux was climbed as a cliff", draft.crux_climbed ?? false, (crux_climbed) => set({ crux_climbed })),
    ];
  }

  #choice({ label, note, is_allowed, cliff, order, days }: Choice): HTMLElement {
    const take = button("day", () => this.#play(Array<Order>(days).fill(order)), label, h("small", {}, note));
    take.disabled = !is_allowed;
    const crux =
      cliff && is_allowed && h("a", { href: `./#${cliff}`, target: "_blank" }, "Play its crux pitch by pitch");
    return h("div", {}, take, crux);
  }

  /** What a crux or an encounter has cost. */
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
      const set = adjust((trek, to) => Object.assign(trek.climbers[who] ?? {}, { health: Math.min(to, full) }));
      return count(`${name} (of ${full})`, now?.climbers[who]?.health ?? 0, set, -1);
    });
    const gear = [
      count(
        "Ropes",
        now?.ropes ?? 0,
        adjust((trek, to) => (trek.ropes = Math.min(to, 99))),
      ),
      count(
        "Food carried",
        now?.carried.food ?? 0,
        adjust((trek, to) => (trek.carried.food = Math.min(to, 99))),
      ),
    ];
    const note = h("small", {}, "Change these after a crux or an encounter. Health −1 is dead.");
    return h("div", {}, h("div.line", {}, ...healths, ...gear), note);
  }
}
