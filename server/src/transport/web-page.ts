import { readFile } from "node:fs/promises";
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { createRequire } from "node:module";
import { dirname, extname, join } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { ENDPOINT } from "./http.ts";

const FOLDER = join(dirname(createRequire(import.meta.url).resolve("zonda/package.json")), "dist", "web");

const SAFE_HEADERS = {
  "content-security-policy":
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
  "x-frame-options": "DENY",
};

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".txt": "text/plain; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
};

const ASSET = /^\/assets\/[\w-][\w.-]*$/;

/** Serves the web page's files, which hold no data and so need no token, and leaves all else to the API. */
export function withWebPage(api: RequestListener): RequestListener {
  // An asset is named for its content, so what is kept here never goes stale.
  const zipped = new Map<string, Promise<Buffer>>();

  async function send(file: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
    let body: Buffer = await readFile(join(FOLDER, file));
    const isAsset = ASSET.test(file);
    if (isAsset && /\bgzip\b/.test(request.headers["accept-encoding"] ?? "")) {
      const kept = zipped.get(file) ?? promisify(gzip)(body);
      zipped.set(file, kept);
      body = await kept;
      response.setHeader("content-encoding", "gzip");
    }
    response.writeHead(200, {
      ...SAFE_HEADERS,
      "content-type": TYPES[extname(file)] ?? "application/octet-stream",
      "content-length": body.length,
      "cache-control": isAsset ? "public, max-age=31536000, immutable" : "no-cache",
      vary: isAsset ? "accept-encoding" : "accept",
    });
    response.end(body);
  }

  return (request, response) => {
    const file = fileFor(request);
    if (file === undefined) return api(request, response);
    send(file, request, response).catch(() => {
      response.writeHead(404, { ...SAFE_HEADERS, "content-type": TYPES[".txt"], "cache-control": "no-store" });
      response.end(`The web page has no file ${file}.\n`);
    });
  };
}

/** Any link that a browser opens gets the one page, which reads the address itself. */
function fileFor({ method, url = "", headers }: IncomingMessage): string | undefined {
  const [path = ""] = url.split("?", 1);
  if ((method !== "GET" && method !== "HEAD") || path === ENDPOINT || path === "/health") return undefined;
  if (ASSET.test(path) || path === "/licenses.txt") return path;
  return path === "/" || headers.accept?.includes("text/html") ? "/index.html" : undefined;
}
