// What the wasm crate takes and gives. `web/types` generates it from the Rust, and these are derived from that.

import type * as Rust from "../../target/bindings/shapes";

export type * from "../../target/bindings/shapes";

// The Rust fills in whatever these leave out.
export type Pins = Partial<Rust.Pins>;
export type Presentation = Partial<Omit<Rust.Presentation, "px" | "rules"> & { rules: Rust.Rules }>;
export type Reading = Partial<Rust.Reading>;

export type Pin = keyof Pins;
/** Empty until the engine has loaded. A pin that is typed has no menu. */
export type Menus = Partial<Rust.Menus & Record<Pin, string[]>> & Pick<Rust.Menus, "sheets" | "grades">;
