/** A point or a size: across, and then down. */
export type Pair = [number, number];
