import { type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { type Entry, faultAt, jsonList, jsonObject, NOT_A_MAPPING } from "./entry.ts";

export function jsonEntries(text: string): Entry[] {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  let [line, counted] = [1, 0];
  const lineAt = (offset: number): number => {
    for (; counted < offset; counted++) if (text[counted] === "\n") line++;
    for (; counted > offset; counted--) if (text[counted - 1] === "\n") line--;
    return line;
  };
  const [error] = errors;
  if (error) {
    const cause = printParseErrorCode(error.error).replace(/\B[A-Z]/g, " $&");
    throw faultAt(lineAt(error.offset), `it is not JSON (${cause.toLowerCase()}).`);
  }
  if (root?.type !== "object") throw faultAt(lineAt(root?.offset ?? 0), NOT_A_MAPPING);

  const field = ({ children: [key, value] = [] }: Node): [string, string] => [
    String(key?.value),
    value ? write(value) : "",
  ];
  const write = ({ type, value, offset, length, children = [] }: Node): string => {
    if (type === "object") return jsonObject(children.map(field));
    if (type === "array") return jsonList(children.map(write));
    return type === "string" ? JSON.stringify(value) : text.slice(offset, offset + length);
  };
  const entriesIn = (parent?: Node): Entry[] =>
    (parent?.children ?? []).map((child) => {
      const isField = child.type === "property";
      const [name, json] = isField ? field(child) : ["", write(child)];
      return { name, json, line: lineAt(child.offset), inner: () => entriesIn(isField ? child.children?.[1] : child) };
    });
  return entriesIn(root);
}
