// Which of the shapes over a picture a tap is meant for. They overlap, so the nearest wins and not the topmost.

import type { Pair } from "../pair";
import { distance, each } from "./camera";

/** A line yields to a label or a stance that is this much further off, in the picture's pixels. */
const LINE_YIELDS = 16;

function toLeg(at: Pair, a: Pair, b: Pair): number {
  const along = ((at[0] - a[0]) * (b[0] - a[0]) + (at[1] - a[1]) * (b[1] - a[1])) / (distance(a, b) ** 2 || 1);
  const share = Math.min(Math.max(along, 0), 1);
  return distance(
    at,
    each((axis) => a[axis] + share * (b[axis] - a[axis])),
  );
}

/** How far a point is from the heart of a shape, and how far the shape spreads round that. */
function measure(shape: Element, at: Pair): { off: number; spread: number } {
  if (shape instanceof SVGPolygonElement) {
    const point = Object.assign(shape.ownerSVGElement?.createSVGPoint() ?? {}, { x: at[0], y: at[1] });
    return { off: shape.isPointInFill(point) ? 0 : Infinity, spread: 0 };
  }
  if (shape instanceof SVGPolylineElement) {
    const points = Array.from(shape.points, ({ x, y }): Pair => [x, y]);
    const off = Math.min(...points.map((point, n) => toLeg(at, points[n - 1] ?? point, point)));
    return { off: off + LINE_YIELDS, spread: LINE_YIELDS };
  }
  if (!(shape instanceof SVGGraphicsElement)) return { off: Infinity, spread: 0 };
  const { x, y, width, height } = shape.getBBox();
  const spread = Math.min(width, height) / 2;
  const off = toLeg(at, [x + spread, y + spread], [x + width - spread, y + height - spread]);
  // Of two that are as near, the smaller is the one that could be tapped nowhere else.
  return { off: off + width / 100, spread };
}

export function nearest(marks: SVGElement, at: Pair, reach: number): Element | undefined {
  const measured = Array.from(marks.querySelectorAll("a > *"), (shape) => ({ shape, ...measure(shape, at) }));
  return measured.filter(({ off, spread }) => off <= spread + reach).sort((a, b) => a.off - b.off)[0]?.shape;
}
