import { DateTime } from "luxon";
import { invalid } from "../build/mistake.ts";

/** Python's directives, as luxon's tokens. A token of one letter has no leading zero. */
const TOKENS: Record<string, string> = {
  Y: "yyyy",
  y: "yy",
  m: "MM",
  d: "dd",
  j: "ooo",
  H: "HH",
  I: "hh",
  M: "mm",
  S: "ss",
  p: "a",
  B: "MMMM",
  b: "MMM",
  A: "cccc",
  a: "ccc",
  G: "kkkk",
  V: "WW",
  u: "c",
  z: "ZZZ",
  Z: "ZZZZ",
  s: "X",
  F: "yyyy-MM-dd",
  T: "HH:mm:ss",
  D: "MM/dd/yy",
  R: "HH:mm",
};

/** Those that luxon has no token for. */
const COMPUTED: Record<string, (time: DateTime) => string> = {
  f: (time) => time.toFormat("SSS'000'"),
  e: (time) => String(time.day).padStart(2),
  w: (time) => String(time.weekday % 7),
  U: (time) => String(Math.floor((time.ordinal + 6 - (time.weekday % 7)) / 7)).padStart(2, "0"),
  W: (time) => String(Math.floor((time.ordinal + 7 - time.weekday) / 7)).padStart(2, "0"),
  "%": () => "%",
};

/** Pendulum's tokens that luxon spells otherwise. */
const PENDULUM: Record<string, string> = {
  YYYY: "yyyy",
  YY: "yy",
  DDDD: "ooo",
  DD: "dd",
  D: "d",
  dddd: "cccc",
  ddd: "ccc",
  Q: "q",
  A: "a",
  ZZ: "ZZZ",
  Z: "ZZ",
};

export function strftime(time: DateTime, format: string): string {
  return format.replace(/%(-?)(.?)/gs, (_, unpadded: string, letter: string) => {
    const text = COMPUTED[letter]?.(time) ?? time.toFormat(tokenOf(letter));
    return unpadded ? text.replace(/^[0 ]+(?=\d)/, "") : text;
  });
}

export function strptime(text: string, format: string, zone: string): DateTime {
  const tokens = format.replace(/%-?(.?)|([^%]+)/gs, (_, letter: string, literal?: string) => {
    if (literal !== undefined || letter === "%") return `'${literal ?? "%"}'`;
    // Python takes a number with or without its leading zero.
    return letter === "f" ? "u" : tokenOf(letter).replace(/^([MdHhms])\1$/, "$1");
  });
  const time = DateTime.fromFormat(text, tokens, { zone, setZone: true, locale: "en-US" });
  if (!time.isValid) throw invalid(`"${text}" is not a date of the form "${format}".`);
  return time;
}

export function pendulumFormat(time: DateTime, format: string): string {
  return format.replace(/\[([^\]]*)\]|([A-Za-z])\2*/g, (token, literal?: string) => {
    if (literal !== undefined || token === "T") return literal ?? token;
    const own = PENDULUM[token] ?? /^(M{1,4}|HH?|hh?|mm?|ss?|SSS|X)$/.exec(token)?.[0];
    if (!own) throw invalid(`format() does not know "${token}". Use strftime().`);
    return time.toFormat(own);
  });
}

function tokenOf(letter: string): string {
  const token = TOKENS[letter];
  if (!token) throw invalid(`there is no date directive "%${letter}".`);
  return token;
}
