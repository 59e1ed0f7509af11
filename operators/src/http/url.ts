import { type Part, partText } from "@zonda/sdk";
import { invalid, read } from "@zonda/sdk/operator-kit";
import { joinPath } from "./connection.ts";
import { isWebAddress } from "./exchange.ts";

/** Where a request goes. A relative `url` continues the path of `base`. */
export function requestUrl(parts: readonly Part[], query: Record<string, string[]>, base: URL | undefined): URL {
  const text = withValuesEncoded(parts, base === undefined);
  const url = isWebAddress(text) ? URL.parse(text) : base && below(base, text);
  if (!url) throw invalid("url must be a whole URL that starts with http:// or https://, or a path with a connection.");
  if (url.username || url.password) throw invalid("url holds a login or a password. Put them in a connection.");
  const added = Object.entries(query).flatMap(([name, values]) =>
    values.map((value) => [name, value].map(encodeURIComponent).join("=")),
  );
  // Through `searchParams`, the query that is there would be spelled anew, which breaks a signed URL.
  url.search = [url.search.slice(1), ...added].filter(Boolean).join("&");
  return url;
}

function below(base: URL, relative: string): URL | undefined {
  if (/^[a-z][\w+.-]*:\/\//i.test(relative)) return undefined;
  const [, path = "", search = ""] = /^([^?#]*)\??([^#]*)/.exec(relative) ?? [];
  const url = new URL(base);
  if (path) url.pathname = joinPath(base.pathname, path);
  url.search = [base.search.slice(1), search].filter(Boolean).join("&");
  return url;
}

/** With no connection, a hole at the very start can only be the address of the service. */
function withValuesEncoded(parts: readonly Part[], mayStartWithAddress: boolean): string {
  let text = "";
  const holes: number[] = [];
  for (const [index, part] of parts.entries()) {
    if (part.type === "text" || (index === 0 && mayStartWithAddress)) text += partText(part);
    else {
      holes.push(text.length);
      text += encodeURIComponent(read.exactString(partText(part), "A value in url"));
    }
  }
  const [first] = parts;
  if (mayStartWithAddress && first?.type === "value" && parts.length > 1) checkAddress(partText(first), text);
  const [path = ""] = text.split(/[?#]/, 1);
  for (const at of holes.filter((each) => each <= path.length)) {
    const segment = path.slice(path.slice(0, at).lastIndexOf("/") + 1).split("/", 1)[0] ?? "";
    // No encoding keeps these from naming another resource.
    if (/^\.{0,2}$/.test(segment)) throw invalid(`A value in url makes "${segment}" a segment of the path.`);
  }
  return text;
}

/** A value that begins `url` may neither swallow what follows it, nor leave its host for that to finish. */
function checkAddress(address: string, url: string): void {
  if (isWebAddress(address) && !/[?#]/.test(address) && URL.parse(address)?.hostname === URL.parse(url)?.hostname)
    return;
  throw invalid(
    'A value at the start of url must be a base URL with a whole host and no "?" or "#", such as "https://example.com/v1". Begin what follows it with "/", and put parameters in query.',
  );
}
