// A static host as plain as any: it knows a few types, and sets no other header.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const PATH = "/some/path/";

/** Serves `folder` under a sub-path, on a free port. @param {string} folder */
export async function host(folder) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://localhost");
    const file = pathname.slice(PATH.length) || "index.html";
    hosted.asked.push(file);
    if (hosted.isDown) return request.destroy();
    const body =
      pathname.startsWith(PATH) && (await readFile(join(hosted.folder, file)).catch(() => {}));
    const type = hosted.types[extname(file)] ?? "application/octet-stream";
    response.writeHead(body ? 200 : 404, { "content-type": type }).end(body || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const origin = `http://127.0.0.1:${port}${PATH.slice(0, -1)}`;
  const hosted = {
    folder,
    isDown: false,
    /** @type {Record<string, string>} */
    types: { ...TYPES, ".wasm": "application/wasm" },
    /** Each file that has been asked for. @type {string[]} */
    asked: [],
    /** With the sub-path. */
    origin,
    /** The address of a screen. @param {string} screen */
    at: (screen) => `${origin}/#/${screen}`,
    search: "?",
    stop: () => server.close().closeAllConnections(),
  };
  return hosted;
}
