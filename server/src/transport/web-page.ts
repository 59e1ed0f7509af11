import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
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

const ASSET = /^\/assets\/[\w-][\w.-]*$/;

/** Serves the web page's files, which hold no data and so need no token, and leaves all else to the API. */
export function withWebPage(api: RequestListener): RequestListener {
  return (request, response) => {
    const file = fileFor(request);
    if (file === undefined) api(request, response);
    else sendFile(file, request, response).catch(() => response.destroy());
  };
}

async function sendFile(file: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const { default: send } = await import("send");
  const isAsset = ASSET.test(file);
  const isZipped = isAsset && /\bgzip\b/.test(request.headers["accept-encoding"] ?? "");
  const headers = new Headers({
    ...SAFE_HEADERS,
    ...(isZipped && { "content-encoding": "gzip" }),
    // An asset is named for its content, so it never goes stale.
    "cache-control": isAsset ? "public, max-age=31536000, immutable" : "no-cache",
    vary: isAsset ? "accept-encoding" : "accept",
  });
  // The build leaves a compressed copy of each asset there.
  const root = isZipped ? join(FOLDER, "gzip") : FOLDER;
  // Two releases' pages can have the same size and time, which are all that `send` would compare.
  send(request, file, { root, etag: false, lastModified: false, acceptRanges: false })
    .on("headers", () => response.setHeaders(headers))
    .on("error", ({ status }: { status: number }) => {
      if (response.headersSent) return void response.destroy();
      for (const name of response.getHeaderNames()) response.removeHeader(name);
      response.writeHead(status, { ...SAFE_HEADERS, "content-type": "text/plain", "cache-control": "no-store" });
      response.end(status === 404 ? `The web page has no file ${file}.\n` : undefined);
    })
    .pipe(response);
}

/** Any link that a browser opens gets the one page, which reads the address itself. */
function fileFor({ method, url = "", headers }: IncomingMessage): string | undefined {
  const [path = ""] = url.split("?", 1);
  if ((method !== "GET" && method !== "HEAD") || path === ENDPOINT || path === "/health") return undefined;
  if (ASSET.test(path) || path === "/licenses.txt") return path;
  return path === "/" || headers.accept?.includes("text/html") ? "/index.html" : undefined;
}
