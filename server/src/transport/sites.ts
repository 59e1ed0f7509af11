import type { IncomingHttpHeaders } from "node:http";
import { isIP } from "node:net";

/** Why a request is turned away, if it is. */
export type SiteRule = (headers: IncomingHttpHeaders) => string | undefined;

const ADVICE = "If that is its own address, as behind a proxy, put it in ZONDA_PUBLIC_URL.";

/**
 * Keeps other sites' pages out. They have no token either, since no cookie holds one. A page that points its own name
 * at 127.0.0.1 has the right Origin, so on loopback the name counts too.
 */
export function siteRule(listensOn: string, publicUrl: string | undefined): SiteRule {
  const isLoopback = /^(localhost|127\.[\d.]+|::1)$/.test(listensOn);
  const publicName = URL.parse(publicUrl ?? "")?.hostname;
  return ({ host = "", origin }) => {
    const name = URL.parse(`http://${host}`)?.hostname ?? "";
    const isOwnName = name === publicName || /(^|\.)localhost$/.test(name) || isIP(name.replace(/^\[|\]$/g, "")) > 0;
    if (isLoopback && !isOwnName) return `This server does not answer to the name that it was called by. ${ADVICE}`;
    if (origin === undefined || origin === publicUrl || URL.parse(origin)?.host === host.toLowerCase())
      return undefined;
    return `This server does not answer the pages of another site. ${ADVICE}`;
  };
}
