// All that passes between the referee's page and the players' window. That window never holds the cliff.

import type { Sighted } from "../engine/shapes";
import type { Pair } from "../pair";

export interface Bulletin {
  name: string;
  /** In the pixels that the trail is drawn in. A big wall's picture has fewer. */
  size: Pair;
  /** `players.png`, and a number that changes when it does. */
  picture: Blob;
  printing: number;
  climb: Sighted;
}

/** The window's first words, and the page's when it has been reloaded. */
export const HELLO = "hello";
/** Sent in place of a bulletin while there is no climb. */
export const NO_CLIMB = "no climb";

export function channel(table: string): BroadcastChannel {
  return new BroadcastChannel(`cragsmith ${table}`);
}
