import { createRequire } from "node:module";
import { type Outline, type Part, partText } from "@zonda/sdk";
import { invalid } from "@zonda/sdk/operator-kit";
import type * as htmlparser2 from "htmlparser2";

/** Stands for a hole while the HTML is parsed. It begins with a letter, so that after "<" it is taken for a tag. */
const MARK = "z\uE000";
const CODE_ELEMENTS = new Set(["script", "style"]);
const CODE_ATTRIBUTES = /^(on.*|style|srcdoc)$/;
const URL_ATTRIBUTES = /^(href|src|action|formaction|background|poster)$/;

/** A Text is checked at load, where nothing can be awaited. */
const load: (name: "htmlparser2") => typeof htmlparser2 = createRequire(import.meta.url);

/** Refuses a hole where escaping would not keep its value text. */
export function checkHtml(outline: Outline): void {
  const holes = outline.filter(({ type }) => type !== "text").length;
  if (holes === 0) return;
  let safe = 0;
  let element = "";
  const count = (text: string): void => {
    safe += text.split(MARK).length - 1;
  };
  new (load("htmlparser2").Parser)(
    {
      onopentagname: (name) => void (element = name),
      onclosetag: () => void (element = ""),
      ontext: (text) => count(CODE_ELEMENTS.has(element) ? "" : text),
      onattribute: (name, value, quote) => count(quote && !CODE_ATTRIBUTES.test(name) ? value : ""),
    },
    { decodeEntities: false },
  ).end(outline.map((part) => (part.type === "text" ? part.text.replaceAll(MARK, "") : MARK)).join(""));
  if (safe === holes) return;
  throw invalid(
    'html has a hole in a tag, a comment, a script or a style. Put it between tags, or in the quotes of an attribute other than style: <a href="${url}">${name}</a>.',
  );
}

export function filledHtml(parts: readonly Part[]): string {
  const pieces = parts.map((part, index) => {
    if (part.type === "text") return part.text;
    const value = partText(part);
    if (beginsUrl(parts[index - 1]) && !/^(https?|mailto|tel|cid):/i.test(URL.parse(value)?.protocol ?? "https:")) {
      throw invalid("html has a link whose value is not an http, https, mailto or tel URL.");
    }
    return value.replace(/[&<>"']/g, (character) => ENTITIES[character] ?? character);
  });
  return pieces.join("");
}

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;" };

function beginsUrl(before: Part | undefined): boolean {
  const [, attribute = ""] = (before?.type === "text" && /\s(\w+)\s*=\s*["']\s*$/.exec(before.text.slice(-80))) || [];
  return URL_ATTRIBUTES.test(attribute.toLowerCase());
}
