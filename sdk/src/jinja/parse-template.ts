import { shortText } from "@zonda/core/failure";
import { isError } from "../to-failure.ts";
import { madeNode, type Node, parse, type Token, tokenize } from "./engine.ts";
import { type Tag, tagsOf } from "./tags.ts";
import { LineError } from "./template-error.ts";

/**
 * The engine's tree, in which the author's words and each `{{ }}` are nodes of our own. They write parts, so the engine
 * never joins a value to text, and there is no marker in a string for a value to imitate.
 */
export function parseTemplate(source: string): Node {
  const tags = tagsOf(source);
  // A comment is the one node that the parser hands back as it was given, so one stands before each tag and names it.
  const placed = tags.flatMap((tag, index) =>
    [{ type: "Comment", value: String(index) }, ...tokensOf(tag)].map((token) => ({ token, tag })),
  );
  let reached = 0;
  const watched = new Proxy(
    placed.map(({ token }) => token),
    {
      get(tokens, key): unknown {
        if (typeof key === "string" && /^\d/.test(key)) reached = Number(key);
        return Reflect.get(tokens, key);
      },
    },
  );
  let program: Extract<Node, { type: "Program" }>;
  try {
    program = parse(watched);
  } catch {
    const stop = placed[reached];
    throw stop ? unexpected(stop.token, stop.tag) : unclosed(tags);
  }
  return { ...program, body: marked(program.body, tags) };
}

function tokensOf(tag: Tag): Token[] {
  try {
    return tag.kind === "words" ? [] : tokenize(spelled(tag));
  } catch (error) {
    throw new LineError(
      tag.line,
      `${shortText(spelled(tag), 80)} can't be read. ${isError(error) ? error.message : ""}`,
    );
  }
}

function spelled({ kind, text }: Tag): string {
  return kind === "{{" ? `{{ ${text} }}` : `{% ${text} %}`;
}

function unexpected({ value }: Token, tag: Tag): LineError {
  const isImport = tag.kind === "{%" && /^(include|import|from|extends)\b/.test(tag.text);
  const hint = isImport ? " To share text between templates, pass a file() in values." : "";
  return new LineError(tag.line, `did not expect "${value}" in ${shortText(spelled(tag), 80)}.${hint}`);
}

function unclosed(tags: Tag[]): LineError {
  const open: Tag[] = [];
  for (const tag of tags.filter(({ kind }) => kind === "{%")) {
    if (/^(if|for|macro|call|filter)\b|^set\b[^=]*$/.test(tag.text)) open.push(tag);
    if (tag.text.startsWith("end")) open.pop();
  }
  const { text = "", line = 1 } = open.at(-1) ?? {};
  const [block] = text.split(/\W/);
  return new LineError(line, `{% ${block} %} has no {% end${block} %}.`);
}

function marked(body: Node[], tags: Tag[]): Node[] {
  const tagOf = (node?: Node): Tag | undefined => (node?.type === "Comment" ? tags[Number(node.value)] : undefined);
  return body.flatMap((node, index): Node[] => {
    const [own, before] = [tagOf(node), tagOf(body[index - 1])];
    // Even empty words are written, which tells a macro that wrote nothing from a function that returned "".
    if (own) return [own.kind === "words" ? { type: "Words", text: own.text } : { type: "Line", line: own.line }];
    const statement = withMarkedBodies(node, tags);
    if (!before || (before.kind !== "{{" && node.type !== "CallStatement")) return [statement];
    return [madeNode({ type: "Hole", line: before.line, expression: statement })];
  });
}

function withMarkedBodies(node: Node, tags: Tag[]): Node {
  switch (node.type) {
    case "If":
      return Object.assign(node, { body: marked(node.body, tags), alternate: marked(node.alternate, tags) });
    case "For": {
      const turn = madeNode({ type: "Turn", body: marked(node.body, tags) });
      return Object.assign(node, { body: [turn], defaultBlock: marked(node.defaultBlock, tags) });
    }
    case "Set": {
      const value = node.value ?? madeNode({ type: "Program", body: marked(node.body, tags) });
      return Object.assign(node, { value, body: [] });
    }
    case "Macro":
    case "CallStatement":
      return Object.assign(node, { body: marked(node.body, tags) });
    default:
      return node;
  }
}
