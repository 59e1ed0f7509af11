/** `*` is any characters, slashes included, and `?` is one. A regular expression could take exponential time. */
export function matchesWildcard(wildcard: string, key: string): boolean {
  const [pattern, text] = [Array.from(wildcard), Array.from(key)];
  let [inPattern, inText] = [0, 0];
  let star: { inPattern: number; inText: number } | undefined;
  while (inText < text.length) {
    const wanted = pattern[inPattern];
    if (wanted === "*") star = { inPattern: ++inPattern, inText };
    else if (wanted === "?" || wanted === text[inText]) [inPattern, inText] = [inPattern + 1, inText + 1];
    else if (star) [inPattern, inText] = [star.inPattern, ++star.inText];
    else return false;
  }
  return pattern.slice(inPattern).every((character) => character === "*");
}
