import { type Node, parseTree } from "jsonc-parser";
import { parseExactJson } from "../secrets/exact-json.ts";
import { findFault } from "../storable.ts";
import { MASK } from "./masker.ts";
import { isWorthHiding, looksSecretInExtra, type NameTest, secretsIn } from "./sensitive.ts";

const HIDDEN = JSON.stringify(MASK);

interface Span {
  path: string;
  start: number;
  text: string;
}

/**
 * If the text is JSON, its secret fields are masked, and the rest stays as it was typed. Other text that holds a secret
 * is masked whole. The default is the wider test of names, an extra's.
 */
export function hideSecretFields(text: string, isSecretName: NameTest = looksSecretInExtra): string {
  if (secretsIn(text, isSecretName).length === 0) return text;
  return isSurveyable(text) ? replaced(text, secretSpans(text, isSecretName), () => HIDDEN) : MASK;
}

/** Undoes that from the stored text, so that what was read can be edited and written back. */
export function restoreSecretFields(text: string, stored = "", isSecretName: NameTest = looksSecretInExtra): string {
  if (!text.includes(HIDDEN) || !isSurveyable(text) || !isSurveyable(stored)) return text;
  const secrets = new Map(secretSpans(stored, isSecretName).map((span) => [span.path, span.text]));
  const masks = spansIn(text, (node) => node.value === MASK);
  return replaced(text, masks, ({ path }) => secrets.get(path) ?? HIDDEN);
}

function isSurveyable(text: string): boolean {
  const json = parseExactJson(text);
  return json !== undefined && !findFault(json);
}

function secretSpans(text: string, isSecretName: NameTest): Span[] {
  return spansIn(text, ({ offset, length, value }, key) =>
    isSecretName(key)
      ? isWorthHiding(parseExactJson(text.slice(offset, offset + length)))
      : secretsIn(value, isSecretName).length > 0,
  );
}

/** The outermost values that are wanted, in order. */
function spansIn(text: string, isWanted: (node: Node, key: unknown) => boolean): Span[] {
  const visit = (node: Node | undefined, key: unknown, parentPath: string): Span[] => {
    if (!node) return [];
    const path = `${parentPath}/${JSON.stringify(key)}`;
    if (isWanted(node, key))
      return [{ path, start: node.offset, text: text.slice(node.offset, node.offset + node.length) }];
    return (node.children ?? []).flatMap((child, index) =>
      child.type === "property"
        ? visit(child.children?.[1], child.children?.[0]?.value, path)
        : visit(child, index, path),
    );
  };
  return visit(parseTree(text), 0, "");
}

function replaced(text: string, spans: Span[], by: (span: Span) => string): string {
  let [result, from] = ["", 0];
  for (const span of spans) {
    result += text.slice(from, span.start) + by(span);
    from = span.start + span.text.length;
  }
  return result + text.slice(from);
}
