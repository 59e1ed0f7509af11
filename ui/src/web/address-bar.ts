import { useMemo } from "react";
import { navigate, useLocationProperty } from "wouter/use-browser-location";
import type { Place } from "../place.ts";
import { hrefOf, placeAt } from "./links.ts";

export function go(place: Place, options?: { replace?: boolean }): void {
  const href = hrefOf(place);
  if (href !== current()) navigate(href, options);
}

/** The place that the address bar names, if it names one. */
export function usePlace(): Place | undefined {
  const href = useLocationProperty(current);
  return useMemo(() => placeAt(new URL(location.origin + href)), [href]);
}

/** The token of a sign-in link. It is a fragment, which no server or proxy is sent, and is taken out of the address. */
export function takeLinkToken(): string | undefined {
  const token = /^#token=(.+)$/.exec(location.hash)?.[1];
  if (token === undefined) return undefined;
  history.replaceState(null, "", location.origin + current());
  // It may be percent-encoded or not, and a + in it is no space.
  return new URLSearchParams(`token=${token.replace(/[+&]/g, encodeURIComponent)}`).get("token") ?? undefined;
}

function current(): string {
  return location.pathname + location.search;
}
