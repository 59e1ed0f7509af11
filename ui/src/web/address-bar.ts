import { useMemo, useSyncExternalStore } from "react";
import type { Place } from "../place.ts";
import { hrefOf, placeAt } from "./links.ts";

export function go(place: Place, { replace = false } = {}): void {
  const href = hrefOf(place);
  if (href === current()) return;
  history[replace ? "replaceState" : "pushState"](null, "", href);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** The place that the address bar names, if it names one. */
export function usePlace(): Place | undefined {
  const href = useSyncExternalStore(onMove, current);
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

function onMove(listener: () => void): () => void {
  addEventListener("popstate", listener);
  return () => removeEventListener("popstate", listener);
}
