// The rules engine's shapes. `src/rules/table/` says what each field means.

import type { Pair } from "./shapes";

export type Trait = "skill" | "ranks" | "stamina" | "luck" | "items" | "climb" | "hp";
export type Climber = Record<Trait, number> & { name: string };
export type Gear = "ropes" | "rope_m" | "pitons" | "provisions";
export type Variant = "known_route" | "oxygen" | "modern_rope" | "generous";
export type Party = Record<Gear, number | null> &
  Record<Variant, boolean> & { climbers: Climber[]; start: string | null; roll_each: "day" | "pitch" };

export interface Setup {
  rules: "troika" | "d100";
  party: Party;
}

export type Score = "health" | "luck" | "items" | "holding" | "ropes" | "pitons" | "provisions" | "sky";

/** The page builds only these. The rest it hands back as it was given them. */
export type Action =
  | { do: "roll"; total: number | null }
  | { do: "answer"; question: string; yes: boolean }
  | { do: "set"; score: Score; who: number; to: number };

export interface Line {
  day: number;
  clock: string;
  kind: string;
  text: string;
  secret: boolean;
}

interface Place {
  id: string;
  name: string;
  text: string;
}

export interface Member {
  name: string;
  health: number;
  full_health: number;
  luck: number | null;
  items: number;
  holding: boolean;
  leads: boolean;
  hangs: boolean;
  state: string;
}

export interface Status {
  place: Place;
  day: number;
  clock: string;
  daylight: string | null;
  sky: number;
  weather: string;
  weather_text: string;
  health_noun: string;
  climbers: Member[];
  ropes: number;
  frayed: boolean;
  pitons: number;
  provisions: number;
  fixed: string[];
}

export interface Checklist {
  title: string;
  ids: string[];
  text: string;
  secret: string;
  rules: string[];
  answers: { question: string; text: string; yes: boolean; overruled: boolean }[];
  difficulty: string;
  automatic: boolean;
  roped: boolean;
  refusal: string | null;
}

export interface Ask {
  dice: string;
  why: string;
  least: number;
  most: number;
}

export interface Choice {
  action: Action;
  kind: "roll" | "commit" | "exit" | "hex" | "other";
  label: string;
  id: string | null;
  look: string;
  secret: string;
  hidden: boolean;
}

interface Situation {
  status: Status;
  secret: string;
  next_check: string | null;
  checklist: Checklist | null;
  roll: Ask | null;
  choices: Choice[];
  ending: "summit" | "retreat" | "death" | null;
}

/** All that the players may be shown. */
export interface Seen {
  status: Status;
  places: Place[];
  exits: { pitch: string; direction: string; look: string }[];
  trail: string;
  /** Where the party is, on the picture. */
  at: Pair;
}

export interface Turn {
  /** The engine's own state, which the page only keeps. */
  climb: string;
  lines: Line[];
  situation: Situation;
  outlook: [chance: string, time: string] | null;
  elapsed: string;
  skies: string[];
  seen: Seen;
}
