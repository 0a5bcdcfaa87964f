// A static host on loopback, which can be made to behave as real ones do.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".wasm": "application/wasm",
};

export interface Host {
  site: string;
  folder: string;
  /** Redirects `page.html` to `page`. */
  dropsHtml: boolean;
  /** Files that are never sent, and files that fail. */
  stalls?: RegExp;
  fails?: RegExp;
  asked: string[];
  stop: () => Promise<void>;
}

export async function serve(folder = "dist"): Promise<Host> {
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
      (bytes) => response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "text/plain" }).end(bytes),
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
  const host: Host = { site, folder, dropsHtml: false, asked: [], stop };
  return host;
}
