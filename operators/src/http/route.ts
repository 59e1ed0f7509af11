import { LRUCache } from "lru-cache";
import type { Dispatcher } from "undici";
import { readIfNamed, readVerify } from "../connections/tls-files.ts";

/** How a request reaches its server. */
export interface Route {
  /** By the scheme of the request. They come before the environment's, and NO_PROXY does not apply to them. */
  proxies?: Record<string, string | undefined>;
  ignoresEnvironment?: boolean;
  /** Each but `verify` is a path, and that may be one. */
  tls?: { verify?: string; cert?: string; key?: string };
}

/** Kept so that requests reuse connections. Those of one that is dropped close when they fall idle. */
const dispatchers = new LRUCache<string, Dispatcher>({ max: 32 });

export async function dispatcherFor(url: URL, { proxies, ignoresEnvironment, tls }: Route = {}): Promise<Dispatcher> {
  const { EnvHttpProxyAgent, Pool } = await import("undici");
  const scheme = url.protocol.slice(0, -1);
  const variable = `${scheme}_proxy`;
  const own = proxies?.[scheme];
  const given = own ?? (ignoresEnvironment ? "" : (process.env[variable] ?? process.env[variable.toUpperCase()]));
  const proxy = given ? proxyUrl(given, own ? "The connection's proxy" : variable.toUpperCase()) : "";
  const options = {
    httpProxy: proxy,
    httpsProxy: proxy,
    noProxy: own ? "" : undefined,
    // Most proxies allow a tunnel to port 443 alone.
    proxyTunnel: false,
    connect: {
      ...(await readVerify(tls?.verify)),
      cert: await readIfNamed(tls?.cert),
      key: await readIfNamed(tls?.key),
    },
  };
  const key = JSON.stringify(options);
  const dispatcher =
    dispatchers.get(key) ??
    new EnvHttpProxyAgent({
      ...options,
      // Each is 300 s by default. The connection's time-out and the task's are the only limits.
      factory: (origin, settings: object) => new Pool(origin, { ...settings, headersTimeout: 0, bodyTimeout: 0 }),
    });
  dispatchers.set(key, dispatcher);
  return dispatcher;
}

/** As for curl, the scheme may be left out. The error does not quote it, since it may hold a password. */
function proxyUrl(given: string, name: string): string {
  const url = URL.parse(given.includes("://") ? given : `http://${given}`);
  if (url && /^https?:$/.test(url.protocol)) return url.href;
  throw new Error(`${name} must be an http or https URL, such as "http://proxy.example.com:3128".`);
}
