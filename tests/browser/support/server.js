import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

export const DIST = fileURLToPath(new URL("../../../dist", import.meta.url));
const SUB_PATH = "/tools/calc/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
  ".png": "image/png",
};

/**
 * A plain file server on loopback, with `folder` under a sub-path. A test may change `folder`, add `extra` files by
 * their path within it, or turn `down` on; `requests` holds all that it was asked.
 */
export async function serve(folder = DIST, { gzip = false } = {}) {
  const site = { folder, extra: {}, down: false, requests: [] };
  const zipped = new Map();
  const server = createServer(async (request, response) => {
    if (site.down) return request.socket.destroy();
    site.requests.push({ method: request.method, url: request.url, headers: request.headers });
    const { pathname } = new URL(request.url, site.url);
    const path = pathname.slice(SUB_PATH.length) || "index.html";
    const read = async () => site.extra[path] ?? (await readFile(join(site.folder, path)).catch(() => undefined));
    let body = pathname.startsWith(SUB_PATH) ? await read() : undefined;
    if (body === undefined) return response.writeHead(404).end();
    if (gzip) body = zipped.get(path) ?? zipped.set(path, gzipSync(body)).get(path);
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    response.writeHead(200, { "content-type": type, ...(gzip && { "content-encoding": "gzip" }) }).end(body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  site.url = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
  site.close = () => {
    server.close();
    server.closeAllConnections();
  };
  return site;
}
