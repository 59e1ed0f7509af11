import type { Token } from "./tokens.ts";

const JSON_ADVICE =
  "Put the whole object or list in one hole, as ${{ a: value }} or {{ {'a': value} | tojson }}, or use jsonb_build_object('a', ${value}) or json_object('a', ${value}).";

/** The types whose text has a syntax of its own, and how to make one of values. */
const STRUCTURED: [type: RegExp, what: string, instead: string][] = [
  [/^[\w. ]+?(\( [\d, ]+\) )?(\[|array\b)/, "an array", "Write array[${value}], or array[${list}]."],
  [/^jsonb? /, "JSON", JSON_ADVICE],
  [/^jsonpath /, "a JSON path", "Write $name in the path, and pass the value in vars."],
  [/^xml /, "XML", "Use xmlelement(name a, ${value})."],
  [/^hstore /, "an hstore", "Write hstore(${key}, ${value})."],
  [/^ts(query|vector) /, "a text search", "Use plainto_tsquery(${value}) or to_tsvector(${value})."],
  [/^\w+range /, "a range", "Call its function, as in daterange(${from}, ${to})."],
];
const LONGEST_CAST = 9;

/**
 * Why no hole may be part of this string, if the server will parse it further: a quote or a comma in a value would
 * then be structure. `texts` stand around the holes.
 */
export function structureFault(
  texts: readonly string[],
  near: (offset: number) => Token | undefined,
): string | undefined {
  const own = texts.join("").trim();
  if (texts.length === 2 && own === "") return undefined;
  const fault = (what: string, instead: string): string =>
    `a hole is part of a string that is ${what}, where a quote or a comma in its value would change the structure. ${instead}`;

  const following = Array.from({ length: LONGEST_CAST }, (_, index) => near(index + 1)?.text.toLowerCase());
  const cast = near(-2)?.word === "cast" ? /^as (.*)/s : /^: : (.*)/s;
  const castTo = cast.exec(`${following.join(" ")} `)?.[1]?.replace(/ (as|from|and|or|when|then|else|in) .*/s, " ");
  const type = castTo ?? (/^(jsonb?|jsonpath|xml|hstore)$/.test(near(-1)?.word ?? "") ? `${near(-1)?.word} ` : "");
  const [, what, instead] = STRUCTURED.find(([pattern]) => pattern.test(type)) ?? [];
  if (what && instead) return fault(what, instead);

  const whole = texts.join("x").trim();
  if (castTo && !/^(text|varchar|char)/.test(castTo) && /^\(.*\)$/s.test(whole)) {
    return fault("a row", "Write row(${a}, ${b}).");
  }
  // With no cast, a column or a function gives it its type.
  if (!/^(\{.*\}|\[.*\])$/s.test(whole)) return undefined;
  return fault(
    "JSON or an array",
    `${JSON_ADVICE} For an array write array[\${value}], and for plain text use concat().`,
  );
}
