// The second tap of a double tap must not land on whatever the first put under the finger.

import { nameOf } from "./dom";

const DOUBLE_MS = 350;
const DOUBLE_PX = 20;

let last: { control: Element; click: MouseEvent } | undefined;

function isSlip(control: Element, click: MouseEvent): boolean {
  if (!last || control === last.control) return false;
  if (control.matches("[data-repeats]") && nameOf(control) === nameOf(last.control)) return false;
  const apart = Math.hypot(click.clientX - last.click.clientX, click.clientY - last.click.clientY);
  return apart < DOUBLE_PX && click.timeStamp - last.click.timeStamp < DOUBLE_MS;
}

export function ignoreDoubleTaps(): void {
  const check = (click: MouseEvent) => {
    // A label passes its click on to its box, and the two are one control.
    const target = click.target as Element;
    const control = target.closest("#pane, label") ?? target.closest("button, a, summary");
    // A click from the keyboard has no count.
    if (!control || click.detail === 0) return;
    if (!isSlip(control, click)) return void (last = { control, click });
    click.preventDefault();
    click.stopImmediatePropagation();
  };
  addEventListener("click", check, { capture: true });
}
