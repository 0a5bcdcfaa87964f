// A picture to pan and zoom. It is painted whole once, and the part in view again whenever the camera rests.

import { h } from "../dom";
import type { Part } from "../engine/shapes";
import type { Pair } from "../pair";
import { Camera, each } from "./camera";
import { type Grab, listen } from "./gestures";
import { nearest } from "./targets";

const REST_MS = 90;
const GLIDE_MS = 260;
const MOST_DENSITY = 3;
/** A place this near the window's edge is not in plain view. */
const EDGE = 0.18;
/** How far from its target a tap may land, on the screen. */
const FINGER_PX = 22;
const THUMBNAIL_PX = 144;

export interface Picture {
  size: Pair;
  paint(part: Part, pixels: Pair): Promise<ImageData>;
}

/** Which part of a picture is in view. */
export type Framing = Pick<Camera, "centre" | "zoom">;

export class Stage {
  readonly #camera = new Camera();
  readonly #whole = h("canvas");
  readonly #detail = h("canvas", { hidden: true });
  readonly #marks = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  /** For lines that are being drawn, in the picture's own pixels. */
  readonly pencil = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  readonly #party = h("div.party-pin", { hidden: true, role: "img", ariaLabel: "The party is here" });
  readonly #sheet = h("div.sheet", {}, this.#whole, this.#detail, this.#marks, this.pencil, this.#party);
  readonly #pane: HTMLElement;
  /** Is offered each press, at a point of the picture. If it takes it, the drag is its own and does not pan. */
  grab: (at: Pair) => Grab | undefined = () => undefined;
  #picture: Picture | undefined;
  #resting: ReturnType<typeof setTimeout> | undefined;
  #gliding = 0;

  constructor(pane: HTMLElement) {
    this.#pane = pane;
    this.pencil.classList.add("pencil");
    pane.append(this.#sheet);
    const measure = () => {
      this.#camera.resize([pane.clientWidth || 1, pane.clientHeight || 1]);
      this.#place();
    };
    measure();
    new ResizeObserver(measure).observe(pane);
    const pan = (from: Pair, to: Pair, zoom?: number) => {
      cancelAnimationFrame(this.#gliding);
      this.#camera.drag(from, to, zoom);
      this.#place();
    };
    const under = (at: Pair) => this.#camera.under(at);
    listen(pane, pan, (at) => {
      const grab = this.grab(under(at));
      return grab && { move: (to) => grab.move(under(to)), drop: (to) => grab.drop(to && under(to)) };
    });
    this.#marks.addEventListener("focusin", ({ target }) => {
      if (target instanceof SVGGraphicsElement && target.matches(":focus-visible")) this.reveal(middle(target));
    });
  }

  get framing(): Framing {
    return { centre: this.#camera.centre, zoom: this.#camera.zoom };
  }

  /** The last picture stays until this one is painted. It is shown whole, unless it keeps the view or has a `framing`. */
  async show(picture: Picture, keepsView: boolean, framing?: Framing): Promise<void> {
    this.#picture = undefined;
    const camera = this.#camera;
    const fit = Math.min(...each((axis) => camera.window[axis] / picture.size[axis]));
    const pixels = await picture.paint([0, 0, ...picture.size], inPixels(picture.size, fit));
    this.#picture = picture;
    camera.picture = picture.size;
    this.#detail.hidden = true;
    put(this.#whole, pixels);
    for (const svg of [this.#marks, this.pencil]) svg.setAttribute("viewBox", `0 0 ${picture.size.join(" ")}`);
    if (!keepsView) cancelAnimationFrame(this.#gliding);
    const { centre, zoom } = keepsView ? camera : (framing ?? { centre: camera.centre, zoom: 1 });
    camera.aim(centre, zoom);
    this.#place();
  }

  /** Lays the library's SVG over the picture. */
  mark(svg: string): void {
    this.#marks.innerHTML = svg;
  }

  /** How far a finger reaches, in the picture's own pixels. */
  get reach(): number {
    return FINGER_PX / this.#camera.scale;
  }

  /** The point of the picture that was clicked. */
  under({ clientX, clientY }: MouseEvent): Pair {
    const { left, top } = this.#pane.getBoundingClientRect();
    return this.#camera.under([clientX - left, clientY - top]);
  }

  /** The id that a click is meant for. */
  target(click: MouseEvent): string | undefined {
    // A click from the keyboard or a screen reader has no place.
    const link = click.detail ? nearest(this.#marks, this.under(click), this.reach) : (click.target as Element);
    return link?.closest("a")?.getAttribute("href")?.slice(1);
  }

  /** The middle of the picture, small and square, as a data URL. */
  thumbnail(): string {
    const { width, height } = this.#whole;
    const side = Math.min(width, height) * 0.8;
    const small = h("canvas", { width: THUMBNAIL_PX, height: THUMBNAIL_PX });
    const pen = small.getContext("2d");
    if (pen) pen.imageSmoothingQuality = "high";
    pen?.drawImage(this.#whole, (width - side) / 2, (height - side) / 2, side, side, 0, 0, THUMBNAIL_PX, THUMBNAIL_PX);
    return small.toDataURL("image/jpeg", 0.8);
  }

  /** Marks the links to these entries as the referee's own work. */
  flag(ids: string[]): void {
    for (const link of this.#marks.querySelectorAll<SVGAElement>("a")) {
      link.classList.toggle("worked", ids.includes(link.href.baseVal.slice(1)));
    }
  }

  /** Lights up the links to these entries, and gives the middle of the first. */
  highlight(ids: string[]): Pair | undefined {
    const links = [...this.#marks.querySelectorAll<SVGAElement>("a")];
    for (const link of links) link.ariaCurrent = ids.includes(link.href.baseVal.slice(1)) ? "location" : null;
    const lit = links.find((link) => link.ariaCurrent);
    return lit && middle(lit);
  }

  pin(at: Pair | undefined): void {
    this.#party.hidden = !at;
    if (at) Object.assign(this.#party.style, this.#shares([...at, 0, 0]));
  }

  /** Brings a point into plain view, at this scale or more. */
  reveal(at: Pair, scale = 0): void {
    const camera = this.#camera;
    const offCentre = each((axis) => Math.abs(camera.place(at)[axis] / camera.window[axis] - 0.5));
    if (camera.scale < scale || Math.max(...offCentre) > 0.5 - EDGE) {
      this.#glide(at, Math.max(camera.zoom, scale / camera.fit));
    }
  }

  /** 0 shows the whole picture. */
  zoom(by: number): void {
    this.#glide(this.#camera.centre, this.#camera.zoom * by);
  }

  #glide(centre: Pair, zoom: number): void {
    const [camera, began] = [this.#camera, performance.now()];
    const [from, to] = [Object.assign(new Camera(), camera), Object.assign(new Camera(), camera)];
    to.aim(centre, zoom);
    const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const step = () => {
      const left = isStill ? 0 : Math.max(1 - (performance.now() - began) / GLIDE_MS, 0) ** 3;
      const between = (start: number, end: number) => end + (start - end) * left;
      const middle = each((axis) => between(from.centre[axis], to.centre[axis]));
      camera.aim(middle, between(from.zoom, to.zoom));
      this.#place();
      if (left > 0) this.#gliding = requestAnimationFrame(step);
    };
    cancelAnimationFrame(this.#gliding);
    step();
  }

  #place(): void {
    const camera = this.#camera;
    const [left, top] = camera.place([0, 0]).map((px) => `${Math.round(px)}px`);
    const [width, height] = camera.picture.map((side) => `${Math.round(side * camera.scale)}px`);
    Object.assign(this.#sheet.style, { left, top, width, height });
    this.pencil.style.setProperty("--px", `${1 / camera.scale}px`);
    clearTimeout(this.#resting);
    // A picture that cannot be sharpened is still there to read.
    this.#resting = setTimeout(() => void this.#sharpen().catch(console.error), REST_MS);
  }

  async #sharpen(): Promise<void> {
    const [camera, picture, part] = [this.#camera, this.#picture, this.#camera.visible];
    if (!picture) return;
    const isSharp = Math.abs(inPixels(picture.size, camera.scale)[0] - this.#whole.width) < 2;
    const pixels = isSharp ? undefined : await picture.paint(part, inPixels([part[2], part[3]], camera.scale));
    if (picture !== this.#picture) return;
    this.#detail.hidden = !pixels;
    if (pixels) put(this.#detail, pixels);
    Object.assign(this.#detail.style, this.#shares(part));
  }

  #shares(part: Part): Record<string, string | undefined> {
    const [left, top, width, height] = part.map((px, n) => `${(100 * px) / this.#camera.picture[n % 2 ? 1 : 0]}%`);
    return { left, top, width, height };
  }
}

function inPixels(size: Pair, scale: number): Pair {
  return each((axis) => Math.max(Math.round(size[axis] * scale * Math.min(devicePixelRatio, MOST_DENSITY)), 1));
}

function put(canvas: HTMLCanvasElement, pixels: ImageData): void {
  [canvas.width, canvas.height] = [pixels.width, pixels.height];
  canvas.getContext("2d")?.putImageData(pixels, 0, 0);
}

function middle(shape: SVGGraphicsElement): Pair {
  const { x, y, width, height } = shape.getBBox();
  return [x + width / 2, y + height / 2];
}
