// Dragging, pinching, the wheel and the arrow keys.

import type { Pair } from "../pair";
import { distance, each } from "./camera";

/** How far a finger may wander and still be a tap. */
const SLOP_PX = 7;
const ARROW_PX = 80;
const ARROWS: Record<string, Pair> = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** A drag that moves something on the picture. It is dropped nowhere if it is called off. */
export interface Grab {
  move(to: Pair): void;
  drop(at: Pair | undefined): void;
}

export function listen(
  pane: HTMLElement,
  drag: (from: Pair, to: Pair, zoom?: number) => void,
  grab: (at: Pair) => Grab | undefined,
): void {
  let grabbed: Grab | undefined;
  const fingers = new Map<number, Pair>();
  let hasMoved = false;

  const place = (event: MouseEvent): Pair => {
    const { left, top } = pane.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  const grip = () => {
    const [a = [0, 0], b = a] = fingers.values();
    return { middle: each((axis) => (a[axis] + b[axis]) / 2), span: distance(a, b) || 1 };
  };

  pane.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    hasMoved = fingers.size > 0;
    // A second finger is a pinch.
    grabbed?.drop(undefined);
    grabbed = hasMoved ? undefined : grab(place(event));
    fingers.set(event.pointerId, place(event));
  });
  addEventListener("pointermove", (event) => {
    const last = fingers.get(event.pointerId);
    if (!last || (!hasMoved && distance(last, place(event)) < SLOP_PX)) return;
    const before = grip();
    fingers.set(event.pointerId, place(event));
    hasMoved = true;
    if (grabbed) grabbed.move(place(event));
    else drag(before.middle, grip().middle, grip().span / before.span);
  });
  for (const ending of ["pointerup", "pointercancel"] as const) {
    addEventListener(ending, (event) => {
      if (!fingers.delete(event.pointerId)) return;
      grabbed?.drop(hasMoved && ending === "pointerup" ? place(event) : undefined);
      grabbed = undefined;
    });
  }
  const swallow = (event: MouseEvent) => {
    // A click from the keyboard has no count.
    if (!hasMoved || event.detail === 0) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  pane.addEventListener("click", swallow, { capture: true });
  pane.addEventListener("dragstart", (event) => event.preventDefault());
  pane.addEventListener("dblclick", (event) => drag(place(event), place(event), event.shiftKey ? 0.5 : 2));

  const turn = (event: WheelEvent) => {
    event.preventDefault();
    // A trackpad's pinch arrives as a wheel with Control held, in much smaller steps.
    const rate = event.deltaMode ? 0.06 : event.ctrlKey ? 0.01 : 0.002;
    drag(place(event), place(event), Math.exp(-event.deltaY * rate));
  };
  pane.addEventListener("wheel", turn, { passive: false });
  pane.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow || event.altKey || event.metaKey) return;
    event.preventDefault();
    drag([0, 0], [arrow[0] * ARROW_PX, arrow[1] * ARROW_PX]);
  });
}
