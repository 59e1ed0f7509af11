// What the dialects share. Each built-in one knows the others' quotes, so a hole inside them is refused at load.

export const DOLLAR_QUOTED = /(\$(?:[A-Za-z_\u0080-\uffff][\w\u0080-\uffff]*)?\$)[^]*?\1/;
export const PLAIN_STRING = /'[^']*(?:''[^']*)*'/;
export const BACKSLASH_STRING = /'[^'\\]*(?:(?:''|\\[^])[^'\\]*)*'/;
export const DOUBLE_QUOTED_NAME = /"[^"]*(?:""[^"]*)*"/;
export const QUOTED_NAME = anyOf(DOUBLE_QUOTED_NAME, /`[^`]*(?:``[^`]*)*`/);
export const BLOCK_COMMENT = /\/\*[^]*?\*\//;
export const CREATE_TABLE_AS = /^create (?:\w+ ){0,3}table .*\b(?:select|values)\b/;

export const BACKSLASH_BEFORE_HOLE = "a backslash stands just before a hole. Write \\\\ for a backslash.";

/** Only the first may have groups that it refers back to. */
export function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"));
}

export function prefixed(prefix: RegExp, pattern: RegExp): RegExp {
  return new RegExp(prefix.source + pattern.source);
}

/** Leaves a name bare if it is `plain` and none of the `keywords`. */
export function nameQuoter(quote: string, plain: RegExp, keywords: string): (part: string) => string {
  const reserved = new Set(keywords.split(/\s+/));
  return (part) =>
    plain.test(part) && !reserved.has(part.toLowerCase())
      ? part
      : quote + part.replaceAll(quote, quote + quote) + quote;
}
