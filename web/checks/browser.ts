// Real Chromium, and the command line to compare it with. Run from web/.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, type BrowserContextOptions, chromium, type Locator, type Page } from "playwright-core";

export const DESKTOP: BrowserContextOptions = { viewport: { width: 1440, height: 900 } };
export const PHONE: BrowserContextOptions = {
  viewport: { width: 390, height: 844 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};

/** The one that CHROMIUM names, or the first on the PATH. */
export function launch(): Promise<Browser> {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const found = (process.env["PATH"] ?? "")
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)));
  const executablePath = process.env["CHROMIUM"] ?? found.find(existsSync);
  if (!executablePath) throw new Error("Install Chromium, or set CHROMIUM to its path.");
  return chromium.launch({ executablePath });
}

export function cragsmith(...words: string[]): string {
  return execFileSync(process.env["CRAGSMITH"] ?? "../target/debug/cragsmith", words, {
    encoding: "utf8",
    stdio: "pipe",
  });
}

export interface CliffFile {
  code: string | null;
  name: string;
  environs: Record<string, unknown>;
  stances: { id: string; name: string; text: string; secret?: string }[];
  pitches: { id: string; name: string; grade: number; from: string }[];
}

/** Two presses this close, in place and time, are taken for a double tap. */
const DOUBLE = { px: 25, ms: 400 };

/** A referee at the page. */
export class Referee {
  #lastPress = { x: 0, y: 0, at: 0 };

  constructor(readonly page: Page) {}

  /** Waits until no request is under way, and the screen has caught up. */
  async settled(): Promise<void> {
    await this.page.evaluate(async () => {
      const isIdle = () => document.getElementById("desk")?.ariaBusy === "false";
      for (let idle = 0; idle < 3; idle = isIdle() ? idle + 1 : 0)
        await new Promise((resolve) => setTimeout(resolve, 16));
    });
  }

  async open(address: string): Promise<this> {
    await this.page.goto(address);
    await this.settled();
    return this;
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.settled();
  }

  async back(): Promise<void> {
    await this.page.goBack();
    await this.settled();
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  async press(control: string | RegExp | Locator): Promise<void> {
    const target = (typeof control === "string" || control instanceof RegExp ? this.button(control) : control).first();
    // Unlike a bare scroll, this tries again if the panel is refilled meanwhile, as it is when the shelf has been read.
    await target.hover();
    const { x, y } = await this.aim(target);
    await target.click();
    this.#lastPress = { x, y, at: Date.now() };
    await this.settled();
  }

  /** The middle of a target, once a press there would not be the second of a double tap. */
  async aim(target: Locator): Promise<{ x: number; y: number }> {
    await target.waitFor({ state: "attached" });
    const { x, y } = await target.evaluate((element) => {
      const { left, top, width, height } = element.getBoundingClientRect();
      return { x: left + width / 2, y: top + height / 2 };
    });
    const last = this.#lastPress;
    if (Math.hypot(x - last.x, y - last.y) < DOUBLE.px)
      await this.page.waitForTimeout(last.at + DOUBLE.ms - Date.now());
    return { x, y };
  }

  async tab(name: string): Promise<void> {
    if (await this.page.locator(`#${name}`).isHidden()) await this.press(this.page.locator(`#tab-${name}`));
  }

  /** Taps the picture where a link to this id lies. */
  async tap(id: string, shape = "circle"): Promise<void> {
    const { x, y } = await this.aim(this.page.locator(`#pane a[href="#${id}"] ${shape}`).first());
    await this.page.mouse.click(x, y);
    this.#lastPress = { x, y, at: Date.now() };
    await this.settled();
  }

  /** Gives the entry on show another name. */
  async rename(name: string): Promise<void> {
    await this.press(/^Edit /);
    await this.page.locator(".editor").getByRole("textbox", { name: "Name" }).first().fill(name);
    await this.press("Save");
  }

  async choose(label: string, value: string): Promise<void> {
    await this.page.getByRole("combobox", { name: label }).selectOption(value);
    await this.settled();
  }

  /** Another tab of the same browser. */
  async another(address = this.page.url()): Promise<Referee> {
    return new Referee(await this.page.context().newPage()).open(address);
  }

  get link(): string {
    return new URL(this.page.url()).hash.slice(1);
  }

  async name(): Promise<string> {
    return (await this.page.title()).replace(" · cragsmith", "");
  }

  async text(selector: string): Promise<string> {
    return (await this.page.locator(selector).allTextContents()).join("\n");
  }

  /** A digest of the pixels on show. */
  pixels(canvas = 0): Promise<number> {
    return this.page.evaluate((nth) => {
      const data = document.querySelectorAll("canvas")[nth]?.toDataURL() ?? "";
      return data.split("").reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) | 0, 0);
    }, canvas);
  }

  async download(sheet: string): Promise<Buffer> {
    await this.tab("files");
    return this.save(this.page.locator(".sheet-file", { hasText: sheet }));
  }

  async save(control: string | Locator): Promise<Buffer> {
    const arriving = this.page.waitForEvent("download", { timeout: 120_000 });
    await this.press(control);
    return readFileSync(await (await arriving).path());
  }

  async file(): Promise<CliffFile> {
    return JSON.parse(String(await this.download("cliff.json"))) as CliffFile;
  }

  async drop(name: string, content: Buffer | string): Promise<void> {
    await this.page.evaluate(
      ([name = "", base64 = ""]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
      },
      [name, Buffer.from(content).toString("base64")],
    );
    await this.settled();
  }
}
