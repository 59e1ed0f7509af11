import { inspect } from "node:util";

/** Masking anything shorter would blot out ordinary text, and show what the secret is by doing so. */
export const SHORTEST_SECRET = 4;
const PIECE = /.{1,128}/gsu;
/** A spelling is looked for in pieces, and the last two are joined so that none is short. */
export const LONGEST_PIECE = 2 * 128 * 2;
const SHORTEST_BASE64 = 8;

/** The texts to look for: each way in which programs commonly write the secret, or a line of it. */
export function spellingsOf(given: string): string[] {
  const secret = given.toWellFormed();
  const parts = new Set([secret.trim(), ...secret.split(/[\r\n]/).map((line) => line.trim())]);
  const escaped = [...parts].filter(isLongEnough).flatMap(escapesOf);
  const spellings = new Set([...escaped, ...(isLongEnough(secret) ? base64Of(secret) : [])]);
  return [...spellings].flatMap(inPieces);
}

function isLongEnough(text: string): boolean {
  return text.length >= SHORTEST_SECRET;
}

function escapesOf(text: string): string[] {
  const json = inJson(text);
  const asciiJson = json.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  const html = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll('"', "&quot;");
  return [
    // JSON is often itself put in a string or a URL.
    ...[text, json, asciiJson].flatMap((each) => [each, inJson(each), ...inInspect(each), ...inUrl(each)]),
    ...["'", "&#39;", "&#x27;"].map((quote) => html.replaceAll("'", quote)),
    // Inside the single quotes of a shell, and of SQL.
    ...["'\\''", "''"].map((quote) => text.replaceAll("'", quote)),
  ];
}

function inJson(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}

/** Whether a quote is escaped depends on what else is in the string. */
function inInspect(text: string): string[] {
  const inside = inspect(`"\`${text}`, { maxStringLength: null, breakLength: Infinity }).slice(3, -1);
  return [inside, inside.replaceAll("\\'", "'")];
}

function inUrl(text: string): string[] {
  const component = encodeURIComponent(text);
  const strict = component.replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
  const url = Object.assign(new URL("http://host"), { password: text, search: text });
  return [
    component,
    encodeURI(text),
    new URLSearchParams({ "": text }).toString().slice(1),
    url.password,
    url.search.slice(1),
    // As Python's quote and quote_plus write it.
    strict,
    strict.replaceAll("%2F", "/"),
    strict.replaceAll("%20", "+"),
  ].filter(isLongEnough);
}

/** By itself, and at each of the three offsets inside longer text, less the characters shared with what is around it. */
function base64Of(secret: string): string[] {
  const inside = [0, 1, 2].map((offset) => {
    const bytes = Buffer.from(" ".repeat(offset) + secret);
    return bytes.toString("base64").slice(Math.ceil((offset * 4) / 3), Math.floor((bytes.length * 4) / 3));
  });
  return [Buffer.from(secret).toString("base64"), ...inside.filter(({ length }) => length >= SHORTEST_BASE64)];
}

/** Bounds both the work at any place in a text, and how much of a log is held back. */
function inPieces(spelling: string): string[] {
  const pieces = spelling.match(PIECE) ?? [];
  return [...pieces.slice(0, -2), pieces.slice(-2).join("")];
}
