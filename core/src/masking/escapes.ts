/** No program escapes these. */
const PLAIN = /^[\w.-]$/;
/** Four bytes in octal, in a URL: `%5C360` and so on. */
export const LONGEST_ESCAPE = 24;

/** Those that follow no rule. A URL drops a tab, and turns a backslash in its path around. */
const IRREGULAR: Record<string, string[]> = {
  "\0": ["\\0"],
  "\x07": ["\\a"],
  "\b": ["\\b"],
  "\t": ["\\t", ""],
  "\n": ["\\n"],
  "\v": ["\\v"],
  "\f": ["\\f"],
  "\r": ["\\r"],
  "\x1b": ["\\e", "\\E"],
  " ": ["+"],
  "\\": ["/"],
  "&": ["&amp;"],
  "<": ["&lt;"],
  ">": ["&gt;"],
  '"': ["&quot;", '""'],
  "'": ["&apos;", "&#039;", "''", "'\\''", `'"'"'`],
};

const known = new Map<string, readonly string[]>();

/** Each way in which programs commonly write a character, also when what they wrote is put in a string or a URL. */
export function escapesOf(character: string): readonly string[] {
  let escapes = known.get(character);
  if (!escapes) {
    escapes = PLAIN.test(character) ? [character] : [...new Set(escapedOnce(character).flatMap(escapedAgain))];
    known.set(character, escapes);
  }
  return escapes;
}

function escapedOnce(character: string): string[] {
  const point = character.codePointAt(0) ?? 0;
  const bytes = [...Buffer.from(character)];
  const units = character.split("").map((unit) => unit.charCodeAt(0));
  const inHex = (toCase: (digits: string) => string): string[] => {
    const hex = (prefix: string, width: number, numbers: number[]): string =>
      numbers.map((number) => prefix + toCase(number.toString(16).padStart(width, "0"))).join("");
    const asOne = point > 0xffff ? hex("\\U", 8, [point]) : point > 0xff ? [] : hex("\\x", 2, [point]);
    return [hex("%", 2, bytes), hex("\\x", 2, bytes), hex("\\u", 4, units), `${hex("&#x", 1, [point])};`].concat(asOne);
  };
  return [
    character,
    `\\${character}`,
    `&#${point};`,
    bytes.map((byte) => `\\${byte.toString(8).padStart(3, "0")}`).join(""),
    ...inHex((digits) => digits),
    ...inHex((digits) => digits.toUpperCase()),
    ...(IRREGULAR[character] ?? []),
  ];
}

/** Each kind of mark in it is left alone, or percent-encoded, or given a backslash. */
function escapedAgain(escape: string): string[] {
  let variants = [Array.from(escape)];
  for (const mark of new Set(escape)) {
    if (PLAIN.test(mark)) continue;
    const encoded = Buffer.from(mark).toString("hex").toUpperCase().replace(/../g, "%$&");
    const ways = /["'\\]/.test(mark) ? [mark, encoded, `\\${mark}`] : [mark, encoded];
    variants = variants.flatMap((variant) => ways.map((way) => variant.map((each) => (each === mark ? way : each))));
  }
  return variants.map((variant) => variant.join(""));
}
