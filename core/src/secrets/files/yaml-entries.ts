import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, type Pair, parseDocument } from "yaml";
import { parseExactJson } from "../../values/exact-json.ts";
import { type Entry, faultAt, jsonList, jsonObject, NOT_A_MAPPING } from "./entry.ts";

export function yamlEntries(text: string): Entry[] {
  const lineCounter = new LineCounter();
  // Its own search for repeated keys is quadratic, and its messages may quote the text.
  const { contents, errors, warnings } = parseDocument(text, { lineCounter, uniqueKeys: false, prettyErrors: false });
  const lineOf = (node: unknown): number => lineCounter.linePos((isNode(node) && node.range?.[0]) || 0).line;
  const [error] = [...errors, ...warnings];
  if (error) {
    const cause = error.code.toLowerCase().replaceAll("_", " ");
    throw faultAt(lineCounter.linePos(error.pos[0]).line, `it is not YAML (${cause}).`);
  }
  if (!isMap(contents)) throw faultAt(lineOf(contents), NOT_A_MAPPING);

  const field = ({ key, value }: Pair): [string, string] => {
    if (!isScalar(key)) throw faultAt(lineOf(key), "a key is not text.");
    return [key.source ?? "", write(value)];
  };
  const write = (node: unknown): string => {
    if (isAlias(node) || (isNode(node) && node.anchor)) {
      throw faultAt(
        lineOf(node),
        "anchors and aliases are not read. Put quotes around a value that begins with & or *.",
      );
    }
    if (isMap(node)) return jsonObject(node.items.map(field));
    if (isSeq(node)) return jsonList(node.items.map(write));
    const { value, source = "" } = isScalar(node) ? node : {};
    if (value === null && source !== "") return "null";
    // A password such as 007 or 1.50 is what was typed, and not the number that YAML makes of it.
    return typeof value !== "string" && parseExactJson(source) !== undefined ? source : JSON.stringify(source);
  };
  const entriesIn = (parent: unknown): Entry[] => {
    if (isSeq(parent)) {
      return parent.items.map((item) => ({
        name: "",
        json: write(item),
        line: lineOf(item),
        inner: () => entriesIn(item),
      }));
    }
    return (isMap(parent) ? parent.items : []).map((pair) => {
      const [name, json] = field(pair);
      return { name, json, line: lineOf(pair.key), inner: () => entriesIn(pair.value) };
    });
  };
  return entriesIn(contents);
}
