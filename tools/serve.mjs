// A static file server on 127.0.0.1. As a command: node serve.mjs FOLDER PORT

import { once } from "node:events";
import { readFile, stat } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";

const contentTypes = {
  ".cpp": "text/plain; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".json": "application/json",
  ".mjs": "text/javascript; charset=utf-8",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
};

async function answer(root, files, url) {
  const { pathname, search } = new URL(url, "http://127.0.0.1");
  const name = decodeURIComponent(pathname).replace(/\/$/, "/index.html");
  const headers = { "content-type": contentTypes[extname(name)] ?? "application/octet-stream" };
  if (Object.hasOwn(files, name)) return { status: 200, headers, body: files[name] };

  const path = join(root, name);
  const entry = path.startsWith(root + sep) && (await stat(path).catch(() => undefined));
  if (!entry) return name === "/favicon.ico" ? { status: 204 } : { status: 404, body: "Not found" };
  if (entry.isDirectory()) return { status: 302, headers: { location: `${pathname}/${search}` } };
  return { status: 200, headers, body: await readFile(path) };
}

/**
 * Serves a folder. `files` maps further paths ("/a.html") to their contents, and `headers` go with
 * every answer. Gives `{ url, close }`; the address ends in a slash.
 */
export async function serve(folder, { port = 0, files = {}, headers = {} } = {}) {
  const server = createServer(async (request, response) => {
    const reply = await answer(resolve(folder), files, request.url).catch(() => ({ status: 400 }));
    response.writeHead(reply.status, { "cache-control": "no-store", ...reply.headers, ...headers });
    response.end(reply.body);
  });
  try {
    await once(server.listen(port, "127.0.0.1"), "listening");
  } catch (error) {
    if (error.code !== "EADDRINUSE" && error.code !== "EACCES") throw error;
    await once(server.listen(0, "127.0.0.1"), "listening");
  }
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { url } = await serve(process.argv[2], { port: Number(process.argv[3]) });
  console.log(`Carom is at ${url} (Ctrl+C stops it)`);
}
