// The key, an entry at a time, with the tools that reroll and edit it.

import { read } from "../address";
import { Cell, follow } from "../cell";
import { button, type Child, first, h, iconButton, part, refill, repeatable } from "../dom";
import { drafts } from "../drafts";
import { ask } from "../engine/ask";
import type { Key, Range } from "../engine/shapes";
import { attempt } from "../notices";
import { ranges, showRange, workIn } from "../ranges";
import { shelf } from "../shelf";
import { cliff, entry, key, layer, range } from "../state";
import { change, work } from "../work";
import { beginEditing, draftOf, editorOf } from "./editor";
import { gazetteer } from "./range";

const panel = part("key");
const listed = new Cell<(Range & { id: string }) | undefined>(undefined);
const marks = new Cell("");

/** The reroll and edit buttons of one entry, if it has any. */
function tools(key: Key, id: string, title: string): HTMLElement {
  const part = key.rerolls[id];
  const reroll = (part: string) => attempt(async () => change(await ask("reroll", part)));
  return h(
    "span.tools",
    {},
    part && repeatable(iconButton("die", `Reroll ${title}`, () => reroll(part))),
    key.editable.includes(id) && iconButton("pen", `Edit ${title}`, () => attempt(() => beginEditing(id))),
  );
}

function page(key: Key, id: string): HTMLElement {
  const page = h("div.entry", { innerHTML: key.entries[id] ?? "" });
  for (const element of page.querySelectorAll<HTMLElement>("section, article")) {
    const { id } = element;
    const heading = element.querySelector(":scope > h2, :scope > h3");
    const title = heading?.textContent.trim() ?? "";
    const draft = draftOf(id);
    // The key's ids are not the page's to hold.
    element.removeAttribute("id");
    if (draft) element.replaceWith(editorOf(draft, title));
    else heading?.before(tools(key, id, title));
  }
  return page;
}

/** Which hex the cliff belongs to, with the way back to its range. */
function homeLine(): Child {
  const home = work.value?.home;
  if (!home) return undefined;
  const words = `Hex ${home.hex} of ${home.title}`;
  const shelved = ranges.value.find(({ id }) => id === home.range);
  return h("p.home", {}, shelved ? button("small", () => attempt(() => showRange(shelved)), words) : words);
}

function titlePage(key: Key, name: string): Child[] {
  const draft = draftOf("cliff");
  const words = [h("h1", {}, name), h("p", {}, h("i", {}, key.subtitle)), homeLine()];
  const title = draft ? editorOf(draft, "the name") : h("div.title", {}, tools(key, "cliff", "the name"), ...words);
  return [title, page(key, key.sections[0]?.[0] ?? "")];
}

/** The first section is on the title page. */
function contents(key: Key, id: string): HTMLElement {
  const link = ([section, title]: [string, string], at: number) => {
    const target = at === 0 ? "cliff" : section;
    return h("a", { href: `#${target}`, ariaCurrent: target === id ? "page" : null }, title);
  };
  return h("nav.contents", { ariaLabel: "Contents" }, ...key.sections.map(link));
}

function render(): void {
  if (listed.value) return refill(panel, ...gazetteer(listed.value));
  if (!key.value || !cliff.value) return;
  // An open form is moved to the new page, which takes the keyboard from it.
  const typingIn = panel.querySelector<HTMLElement>(".editor :focus");
  const id = entry.value in key.value.entries ? entry.value : "cliff";
  const body = id === "cliff" ? titlePage(key.value, cliff.value.name) : [page(key.value, id)];
  refill(panel, contents(key.value, id), first(h("div.reading", { tabIndex: -1 }, ...body)));
  typingIn?.focus({ preventScroll: true });
}

/** How far down each range's gazetteer was left, by its id. */
const scrolls = new Map<string, number>();

function rewind(): void {
  const top = scrolls.get(listed.value?.id ?? "") ?? 0;
  panel.scrollTop = top;
  // While a finger is down, the panel waits to be filled.
  if (top) setTimeout(() => listed.value && (panel.scrollTop = top));
}

export function showKey(): void {
  // A change of picture must not disturb what is being read or edited.
  follow([layer, range], () => (listed.value = layer.value === "range" ? range.value : undefined));
  follow([key, entry, listed, drafts], render);
  // The shelf changes more often than the gazetteer's marks do, and a new page would lose what is being typed.
  follow([shelf, listed], () => (marks.value = JSON.stringify([...workIn(listed.value?.id ?? "")])));
  follow([marks], () => listed.value && render());
  follow([entry, listed], () => {
    rewind();
    panel.querySelector(".contents [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
    // Whoever chose a place by keyboard or screen reader is taken to its entry.
    if (document.activeElement?.matches("#pane a:focus-visible")) panel.querySelector<HTMLElement>(".reading")?.focus();
  });
  panel.addEventListener(
    "scroll",
    () => listed.value && !panel.hidden && scrolls.set(listed.value.id, panel.scrollTop),
  );
  part("panels").addEventListener("click", (event) => {
    const href = (event.target as Element).closest("a")?.getAttribute("href");
    if (!href?.startsWith("#")) return;
    event.preventDefault();
    read(href.slice(1));
  });
}
