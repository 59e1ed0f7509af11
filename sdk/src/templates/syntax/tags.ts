import { LineError } from "../errors.ts";

/** A stretch of a template: the author's words, or what stands between `{{ }}` or `{% %}`. */
export interface Tag {
  kind: "words" | "{{" | "{%";
  text: string;
  line: number;
}

const CLOSERS: Record<string, string> = { "{{": "}}", "{%": "%}", "{#": "#}" };
const HINT = "If it is no Jinja, put it between {% raw %} and {% endraw %}.";

/** Cuts a template into its tags. As in Jinja, one line ending at its end is dropped. */
export function tagsOf(written: string): Tag[] {
  const source = written.replace(/\n$/, "");
  const tags: Tag[] = [];
  let [at, line, trimsNext, isRaw] = [0, 1, false, false];
  const take = (end: number): string => {
    const text = source.slice(at, end);
    line += text.split("\n").length - 1;
    at = end;
    return text;
  };
  while (true) {
    const opened = find(isRaw ? /\{%-?\s*endraw\s*-?%\}/g : /\{[{%#]/g, source, at);
    if (isRaw && !opened) throw new LineError(line, "{% raw %} has no {% endraw %}.");
    let text = take(opened?.index ?? source.length);
    if (trimsNext) text = text.trimStart();
    if (source[at + 2] === "-") text = text.trimEnd();
    tags.push({ kind: "words", text, line });
    if (!opened) return tags;

    const [opener, start] = [source.slice(at, at + 2), line];
    const end = opener === "{#" ? source.indexOf("#}", at + 2) : closerAfter(source, at + 2, CLOSERS[opener]);
    if (end < 0) throw new LineError(line, `${opener} has no ${CLOSERS[opener]}. ${HINT}`);
    const inside = take(end + 2).slice(2, -2);
    const content = inside.replace(/^[-+]|-$|(?<=\s)\+$/g, "").trim();
    trimsNext = inside.endsWith("-");
    const wasRaw: boolean = isRaw;
    isRaw = opener === "{%" && content === "raw";
    if (!wasRaw && !isRaw && (opener === "{{" || opener === "{%"))
      tags.push({ kind: opener, text: content, line: start });
  }
}

/** Where the tag ends, past its strings and the braces of its dictionaries. */
function closerAfter(source: string, from: number, closer = ""): number {
  let [depth, quote] = [0, ""];
  for (let at = from; at < source.length; at++) {
    const character = source[at];
    if (quote) {
      if (character === "\\") at++;
      if (character === quote) quote = "";
    } else if (depth <= 0 && source.startsWith(closer, at)) return at;
    else if (character === "'" || character === '"') quote = character;
    else if (character === "{") depth++;
    else if (character === "}") depth--;
  }
  return -1;
}

function find(pattern: RegExp, source: string, from: number): RegExpExecArray | null {
  pattern.lastIndex = from;
  return pattern.exec(source);
}
