import { Refusal } from "@zonda/core/errors/refusal";

/** OpenTelemetry's setting is the collector's base, under which each signal has its path. */
export function tracesUrl(text: string, name: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.href === url.origin + url.pathname) {
    return `${url.href.replace(/\/$/, "")}/v1/traces`;
  }
  throw new Refusal("INVALID", `${name} must look like http://collector:4318, with no user, password or query.`);
}

export function tracesHeaders(text: string, name: string): Record<string, string> {
  try {
    const headers = new Headers();
    for (const pair of text.split(",")) {
      const [, key = "", value = ""] = /^([^=]*)=(.*)$/.exec(pair) ?? [];
      headers.set(key.trim(), decodeURIComponent(value));
    }
    return Object.fromEntries(headers);
  } catch {
    throw new Refusal("INVALID", `${name} must look like name=value,other=value, with each value percent-encoded.`);
  }
}
