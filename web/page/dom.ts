// Building elements. Words always go in as text.

export type Child = Node | string | false | null | undefined;
type Properties<Tag extends keyof HTMLElementTagNameMap> = Partial<Omit<HTMLElementTagNameMap[Tag], "style">>;

const CONTROLS = "a[href], button, input, select, textarea, summary";
/** How long after a finger lifts its click may come. */
const CLICK_LAG_MS = 80;

/** `spec` is a tag, and then any classes: `p.stats`. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  spec: Tag | `${Tag}.${string}`,
  properties: Properties<Tag> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag as Tag);
  element.classList.add(...classes.filter(Boolean));
  element.append(...present(children));
  return Object.assign(element, properties);
}

function present(children: Child[]): (Node | string)[] {
  return children.filter((child): child is Node | string => Boolean(child));
}

export function part(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

export function icon(name: string): SVGElement {
  const make = (tag: string) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const [svg, use] = [make("svg"), make("use")];
  use.setAttribute("href", `#icon-${name}`);
  svg.classList.add("icon");
  svg.ariaHidden = "true";
  svg.append(use);
  return svg;
}

export function button(style: string, onclick: () => void, ...children: Child[]): HTMLButtonElement {
  return h(`button.${style}`, { type: "button", onclick }, ...children);
}

export function iconButton(name: string, label: string, onclick: () => void): HTMLButtonElement {
  return Object.assign(button("bare", onclick, icon(name)), { ariaLabel: label, title: label });
}

export function field(label: string, control: HTMLElement): HTMLLabelElement {
  return h("label.field", {}, h("span", {}, label), control);
}

export function tick(label: string, checked: boolean, change: (checked: boolean) => void): HTMLLabelElement {
  const box = h("input", { type: "checkbox", checked, onchange: () => change(box.checked) });
  return h("label.tick", {}, box, h("span", {}, label));
}

/** Each option is a value and its words. */
export function menu(options: [string, string][], value: string, change?: (value: string) => void): HTMLSelectElement {
  const select = h("select", {}, ...options.map(([value, words]) => h("option", { value }, words)));
  return Object.assign(select, { value, onchange: () => change?.(select.value) });
}

export function form(style: string, submit: () => void, ...children: Child[]): HTMLFormElement {
  const onsubmit = (event: Event) => {
    event.preventDefault();
    submit();
  };
  return h(`form.${style}`, { onsubmit }, ...children);
}

export function fold(title: string, ...children: Child[]): HTMLDetailsElement {
  return h("details", {}, h("summary", {}, title), ...children);
}

export function capitalised(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** What a control is known by, from one filling of its panel to the next. */
export function nameOf(control: Element): string {
  return control.ariaLabel ?? (control.closest("label") ?? control).textContent;
}

/** The box that has been typed in and not yet left. */
let typedIn: EventTarget | null = null;
addEventListener("input", ({ target }) => (typedIn = target), { capture: true });
addEventListener("change", () => (typedIn = null), { capture: true });

/** Fillings that wait while a finger is down, since a button that is replaced under it is never clicked. */
let held: Map<HTMLElement, Child[]> | undefined;

function release(): void {
  const due = held;
  held = undefined;
  due?.forEach((children, panel) => refill(panel, ...children));
}

addEventListener("pointerdown", ({ target, button }) => {
  if (button === 0 && target instanceof Element && target.closest("button, a, summary, .tick")) held ??= new Map();
});
addEventListener("click", () => setTimeout(release), { capture: true });
addEventListener("pointercancel", release);
addEventListener("pointerup", () => {
  const press = held;
  setTimeout(() => held === press && release(), CLICK_LAG_MS);
});

/** Replaces what a panel holds, and keeps its open folds, the keyboard's place and what is being typed. */
export function refill(panel: HTMLElement, ...children: Child[]): void {
  if (held && panel.hasChildNodes()) return void held.set(panel, children);
  const all = (selector: string) => [...panel.querySelectorAll<HTMLElement>(selector)];
  const open = all("details[open] > summary").map(nameOf);
  const focused = all(CONTROLS).find((control) => control === document.activeElement);
  const focusedName = focused && nameOf(focused);
  const typing = focused === typedIn && focused instanceof HTMLInputElement ? focused.value : undefined;
  // Chromium takes the removal of a box for leaving it, and would hand in half a number.
  if (focused && !present(children).some((child) => child instanceof Node && child.contains(focused))) {
    focused.onchange = null;
  }
  panel.replaceChildren(...present(children));
  for (const summary of all("summary")) {
    if (open.includes(nameOf(summary))) summary.parentElement?.setAttribute("open", "");
  }
  if (!focused) return;
  const alike = all(CONTROLS).filter((control) => nameOf(control) === focusedName && !control.matches(":disabled"));
  const same = alike.includes(focused) ? focused : alike[0];
  (same ?? all("[data-first]")[0] ?? panel).focus({ preventScroll: true });
  if (same !== focused && same instanceof HTMLInputElement && same.type !== "checkbox") carryOn(same, typing);
}

/** A box that was tabbed into is typed over, and one that was being typed in goes on where it was. */
function carryOn(box: HTMLInputElement, typing: string | undefined): void {
  if (typing === undefined) return box.select();
  const before = box.value;
  box.value = "";
  box.value = typing;
  typedIn = box;
  // A value that the page set is no change to the browser.
  const handIn = () => typedIn === box && box.value !== before && box.dispatchEvent(new Event("change"));
  box.addEventListener("blur", handIn, { once: true });
}

/** Marks a control that is meant to be pressed again and again. */
export function repeatable<T extends HTMLElement>(element: T): T {
  element.dataset["repeats"] = "";
  return element;
}

/** Marks where the keyboard goes when the control that it was on is gone. */
export function first<T extends HTMLElement>(element: T): T {
  element.dataset["first"] = "";
  return element;
}

export function download(name: string, file: Blob): void {
  const href = URL.createObjectURL(file);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
