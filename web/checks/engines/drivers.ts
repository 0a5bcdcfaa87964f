// Firefox and WebKit, each started on a profile that lasts, behind the WebDriver commands that the main jobs need.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 90_000;

/** Each command's name in Firefox's own protocol, and its method and path in WebDriver's. */
const COMMANDS = {
  Navigate: ["POST", "url"],
  ExecuteScript: ["POST", "execute/sync"],
  PerformActions: ["POST", "actions"],
  GetWindowHandles: ["GET", "window/handles"],
  SwitchToWindow: ["POST", "window"],
  TakeScreenshot: ["GET", "screenshot"],
} as const;

export interface Driver {
  send(command: keyof typeof COMMANDS, inputs?: object): Promise<unknown>;
  quit(): Promise<void>;
}

/** Tries until there is an answer that is not empty, false or an error. */
export async function until<T>(what: string, look: () => T | Promise<T>): Promise<NonNullable<T>> {
  let cause: unknown;
  for (const began = Date.now(); Date.now() - began < PATIENCE_MS;) {
    try {
      const found = await look();
      if (found) return found;
    } catch (thrown) {
      cause = thrown;
    }
    await sleep(100);
  }
  throw new Error(`waited in vain for ${what}`, { cause });
}

async function stop(program: ChildProcess, ask: () => Promise<unknown>): Promise<void> {
  const ended = program.exitCode === null ? once(program, "exit") : undefined;
  await ask();
  await ended;
}

/** Marionette's messages are JSON, each after its length and a colon. */
function listen(socket: Socket, take: (message: unknown) => void): void {
  let unread = Buffer.alloc(0);
  socket.on("data", (bytes) => {
    unread = Buffer.concat([unread, bytes]);
    for (let colon; (colon = unread.indexOf(":")) > 0;) {
      const end = colon + 1 + Number(String(unread.subarray(0, colon)));
      if (unread.length < end) break;
      take(JSON.parse(String(unread.subarray(colon + 1, end))));
      unread = unread.subarray(end);
    }
  });
}

export async function firefox(profile: string, downloads: string): Promise<Driver> {
  const preferences = {
    "marionette.port": 0,
    "browser.download.folderList": 2,
    "browser.download.dir": downloads,
    "browser.download.alwaysOpenPanel": false,
    "pdfjs.disabled": true,
    "network.captive-portal-service.enabled": false,
    "ui.prefersReducedMotion": 1,
  };
  const lines = Object.entries(preferences).map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`);
  mkdirSync(profile, { recursive: true });
  writeFileSync(`${profile}/user.js`, lines.join(""));
  rmSync(`${profile}/MarionetteActivePort`, { force: true });
  const words = ["--headless", "--marionette", "--no-remote", "--profile", profile];
  const program = spawn(process.env["FIREFOX"] ?? "firefox-esr", words, { stdio: "ignore" });
  const port = await until("Firefox", () => Number(readFileSync(`${profile}/MarionetteActivePort`, "utf8")));

  const socket = connect(port, "127.0.0.1");
  const waiting: ((message: unknown) => void)[] = [];
  const reply = () => new Promise((resolve) => waiting.push(resolve));
  listen(socket, (message) => waiting.shift()?.(message));
  await reply();
  let count = 0;
  const call = async (name: string, inputs = {}) => {
    const message = JSON.stringify([0, ++count, name, inputs]);
    socket.write(`${Buffer.byteLength(message)}:${message}`);
    const [, , error, result] = (await reply()) as [1, number, { message: string } | null, { value?: unknown } | null];
    if (error) throw new Error(`${name}: ${error.message}`);
    return Array.isArray(result) ? result : result?.value;
  };
  await call("WebDriver:NewSession");
  return {
    send: (command, inputs) => call(`WebDriver:${command}`, inputs),
    quit: () => stop(program, () => call("Marionette:Quit")),
  };
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** It needs a display. */
export async function webkit(profile: string, downloads: string): Promise<Driver> {
  const port = await freePort();
  const program = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
  const call = async (method: string, path: string, inputs = {}) => {
    const body = method === "POST" ? JSON.stringify(inputs) : undefined;
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, { method, body });
    const { value } = (await response.json()) as { value: unknown };
    if (!response.ok) throw new Error(`${path}: ${JSON.stringify(value)}`);
    return value;
  };
  await until("WebKitWebDriver", () => call("GET", "status"));
  const browser = { binary: resolve("checks/engines/webkit-browser"), args: [profile, downloads] };
  const capabilities = { alwaysMatch: { "webkitgtk:browserOptions": browser } };
  const { sessionId } = (await call("POST", "session", { capabilities })) as { sessionId: string };
  return {
    send: (command, inputs) => call(COMMANDS[command][0], `session/${sessionId}/${COMMANDS[command][1]}`, inputs),
    quit: () => stop(program, () => call("DELETE", `session/${sessionId}`).finally(() => program.kill())),
  };
}
