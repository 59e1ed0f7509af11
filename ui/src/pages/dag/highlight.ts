import hljs from "highlight.js/lib/core";
import bash from "highlight.js/lib/languages/bash";
import json from "highlight.js/lib/languages/json";
import python from "highlight.js/lib/languages/python";
import sql from "highlight.js/lib/languages/sql";
import typescript from "highlight.js/lib/languages/typescript";
import yaml from "highlight.js/lib/languages/yaml";

for (const [name, grammar] of Object.entries({ bash, json, python, sql, typescript, yaml })) {
  hljs.registerLanguage(name, grammar);
}
hljs.registerAliases(["js", "mjs", "cjs", "jsx"], { languageName: "typescript" });

/** Past either, a file is shown plain: the grammars are slow on long files, and on long lines most of all. */
const LONGEST_FILE = 200_000;
const LONGEST_LINE = 2_000;

const ENTITIES: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#x27;": "'" };

interface Token {
  text: string;
  /** Such as hljs-keyword. */
  className?: string;
}

/** A file's lines. The highlighter's markup is read back into tokens, so that none of it reaches the page. */
export function highlight(path: string, source: string): Token[][] {
  const lines = source.replace(/\r?\n$/, "").split(/\r\n?|\n/);
  const language = path.slice(path.lastIndexOf(".") + 1);
  if (
    !hljs.getLanguage(language) ||
    source.length > LONGEST_FILE ||
    lines.some(({ length }) => length > LONGEST_LINE)
  ) {
    return lines.map((text) => [{ text }]);
  }
  const { value } = hljs.highlight(lines.join("\n"), { language, ignoreIllegals: true });
  const tokens: Token[][] = [[]];
  const open: string[] = [];
  for (const [piece, className] of value.matchAll(/<span class="([^"]*)">|<\/span>|\n|[^<\n]+/g)) {
    if (className !== undefined) open.push(className);
    else if (piece === "</span>") open.pop();
    else if (piece === "\n") tokens.push([]);
    else
      tokens
        .at(-1)
        ?.push({ text: piece.replace(/&[#\w]+;/g, (name) => ENTITIES[name] ?? name), className: open.at(-1) });
  }
  return tokens;
}
