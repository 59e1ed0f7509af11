import { Refusal } from "@zonda/core/errors";

/** The collector's base, under which each signal has its path. */
export function otlpUrl(text: string, name: string): string {
  return tracesUrl(text, name).replace(/\/$/, "");
}

export function tracesUrl(text: string, name: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.href === url.origin + url.pathname) return url.href;
  throw new Refusal("INVALID", `${name} must look like http://collector:4318, with no user, password or query.`);
}

/** OpenTelemetry would pass over a malformed header in silence. */
export function otlpHeaders(text: string, name: string): Record<string, string> {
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

export function isTracingOff({
  OTEL_SDK_DISABLED: disabled,
  OTEL_TRACES_EXPORTER: exporter,
}: NodeJS.ProcessEnv): boolean {
  return disabled?.trim().toLowerCase() === "true" || exporter?.trim().toLowerCase() === "none";
}
