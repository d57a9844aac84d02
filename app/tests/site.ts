// A plain file server for dist/, under a sub-path, which a test can stop, break or give another release.

import { readdirSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";

export const root = join(import.meta.dirname, "../..");
const PREFIX = "/some/sub/path/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".zlib": "application/octet-stream",
  ".patch": "application/octet-stream",
  ".svg": "image/svg+xml",
};

export function gzippedSize(paths: Iterable<string>): number {
  return [...paths].reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0);
}

/** The bytes of the whole site, gzipped. A first visit stores all of it for use offline. */
export function downloadSize(): number {
  const files = readdirSync(join(root, "dist"), { recursive: true, withFileTypes: true }).filter((it) => it.isFile());
  return gzippedSize(files.map((file) => join(file.parentPath, file.name)));
}

export class Site {
  directory = join(root, "dist");
  url = "";
  /** The paths of the files that it has sent. */
  readonly served = new Set<string>();
  /** Gives the status with which a file is refused, if it is. */
  refusal: (file: string) => number | undefined = () => undefined;

  private readonly server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "/", this.url);
    const file = pathname.startsWith(PREFIX) ? pathname.slice(PREFIX.length) || "index.html" : "missing";
    const status = this.refusal(file);
    if (status) return void response.writeHead(status, { "content-type": "text/html" }).end(`Error ${status}`);
    const path = join(this.directory, file);
    readFile(path).then(
      (body) => {
        this.served.add(path);
        response.writeHead(200, { "content-type": TYPES[extname(file)] }).end(body);
      },
      () => response.writeHead(404).end(),
    );
  });

  async start(): Promise<void> {
    await new Promise<void>((resolve) => this.server.listen(0, "127.0.0.1", resolve));
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}${PREFIX}`;
  }

  async stop(): Promise<void> {
    const closed = new Promise((resolve) => this.server.close(resolve));
    this.server.closeAllConnections();
    await closed;
  }
}
