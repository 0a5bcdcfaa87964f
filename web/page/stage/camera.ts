// Which part of a picture a window shows.

import type { Part } from "../engine/shapes";
import type { Pair } from "../pair";

/** Screen pixels to one of the picture's. */
const MOST_SCALE = 4;

export class Camera {
  picture: Pair = [1, 1];
  window: Pair = [1, 1];
  /** The point of the picture that is at the middle of the window. */
  centre: Pair = [0, 0];
  /** 1 shows the whole picture. */
  zoom = 1;

  get fit(): number {
    return Math.min(this.window[0] / this.picture[0], this.window[1] / this.picture[1]);
  }

  get scale(): number {
    return this.fit * this.zoom;
  }

  /** Where a point of the picture is in the window. */
  place(at: Pair): Pair {
    return each((axis) => (at[axis] - this.centre[axis]) * this.scale + this.window[axis] / 2);
  }

  /** The point of the picture that is at a place in the window. */
  under(at: Pair): Pair {
    return each((axis) => (at[axis] - this.window[axis] / 2) / this.scale + this.centre[axis]);
  }

  get visible(): Part {
    const [near, far] = [this.under([0, 0]), this.under(this.window)];
    const corner = each((axis) => Math.max(near[axis], 0));
    return [...corner, ...each((axis) => Math.min(far[axis], this.picture[axis]) - corner[axis])];
  }

  /** Never so far that the picture leaves the window. */
  aim(centre: Pair, zoom = this.zoom): void {
    this.zoom = clamp(zoom, 1, Math.max(MOST_SCALE / this.fit, 1));
    this.centre = each((axis) => {
      const reach = Math.min(this.window[axis] / this.scale, this.picture[axis]) / 2;
      return clamp(centre[axis], reach, this.picture[axis] - reach);
    });
  }

  /** The whole picture stays whole, and a closer view keeps its scale. */
  resize(window: Pair): void {
    const scale = this.zoom > 1 ? this.scale : 0;
    this.window = window;
    this.aim(this.centre, scale / this.fit);
  }

  /** Zooms, and brings what was at `from` in the window to `to`. */
  drag(from: Pair, to: Pair, by = 1): void {
    const held = this.under(from);
    this.aim(this.centre, this.zoom * by);
    const now = this.under(to);
    this.aim(each((axis) => this.centre[axis] + held[axis] - now[axis]));
  }
}

export function each(value: (axis: 0 | 1) => number): Pair {
  return [value(0), value(1)];
}

function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

export function distance(a: Pair, b: Pair): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}
