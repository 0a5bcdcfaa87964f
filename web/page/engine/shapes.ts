// What the wasm crate takes and gives. `web/types` generates it from the Rust; only the page's own names are here.

import type * as Rust from "../../target/bindings/shapes";

export type * from "../../target/bindings/shapes";

export type Pair = [number, number];

// The Rust fills in whatever these leave out.
export type Pins = Partial<Rust.Pins>;
export type Presentation = Partial<Omit<Rust.Presentation, "px" | "rules"> & { rules: Rust.Rules }>;
export type Reading = Partial<Rust.Reading>;

export type Pin = keyof Pins;
/** Empty until the engine has loaded. A pin that is typed has no menu. */
export type Menus = Partial<Rust.Menus & Record<Pin, string[]>> & Pick<Rust.Menus, "sheets" | "grades">;

/** A hex-crawl map and how to read it. With no bytes, one is rolled. */
export interface MapFile {
  name: string;
  bytes?: Uint8Array;
  reading: Reading;
  pins: Pins;
}

/** What the press is asked for, and its answer. */
export type Order = { file: string; shown: Presentation & { px?: number }; sheet: string } | { workbook: Uint8Array };
export type Printed = { file: Blob; notes: string[] } | { refusal: string } | { crash: string } | "unfetched";
