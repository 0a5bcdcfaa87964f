// A static host on loopback, which can be made to behave as real ones do.

import { readFile } from "node:fs/promises";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".wasm": "application/wasm",
};

const PACKET_BYTES = 16_384;

export interface Host {
  site: string;
  folder: string;
  /** Redirects `page.html` to `page`. */
  dropsHtml: boolean;
  /** Files that are never sent, and files that fail. */
  stalls?: RegExp;
  fails?: RegExp;
  /** Gzips every file, and sends them all down one line of this speed. */
  bitsPerSecond?: number;
  /** The bytes that have gone down that line. */
  sent: number;
  asked: string[];
  stop: () => Promise<void>;
}

export async function serve(folder = "dist"): Promise<Host> {
  const packed = new Map<string, Buffer>();
  let freeAt = 0;

  async function trickle(file: string, bytes: Buffer, response: ServerResponse, bitsPerSecond: number): Promise<void> {
    const body = packed.get(file) ?? gzipSync(bytes);
    packed.set(file, body);
    response.setHeader("content-encoding", "gzip");
    for (let at = 0; at < body.length && !response.destroyed; at += PACKET_BYTES) {
      const packet = body.subarray(at, at + PACKET_BYTES);
      freeAt = Math.max(freeAt, performance.now()) + (8000 * packet.length) / bitsPerSecond;
      await sleep(freeAt - performance.now());
      host.sent += packet.length;
      response.write(packet);
    }
    response.end();
  }

  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "", host.site);
    host.asked.push(pathname);
    if (host.stalls?.test(pathname)) return;
    if (host.fails?.test(pathname)) return void response.writeHead(503).end();
    if (host.dropsHtml && pathname.endsWith(".html")) {
      return void response.writeHead(308, { location: pathname.replace(/(index)?\.html$/, "") }).end();
    }
    const file = pathname.endsWith("/") ? `${pathname}index.html` : extname(pathname) ? pathname : `${pathname}.html`;
    readFile(join(host.folder, file)).then(
      async (bytes) => {
        response.setHeader("content-type", TYPES[extname(file)] ?? "text/plain");
        if (host.bitsPerSecond) await trickle(file, bytes, response, host.bitsPerSecond);
        else response.end(bytes);
      },
      () => response.writeHead(404).end(),
    );
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const stop = () =>
    new Promise<void>((resolve) => {
      server.close(() => resolve());
      server.closeAllConnections();
    });
  const site = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const host: Host = { site, folder, dropsHtml: false, sent: 0, asked: [], stop };
  return host;
}
