import { LineError } from "../errors.ts";
import type { Expression, NodeOf, Statement } from "./nodes.ts";
import { disjunction, expression, filtered, postfix, separated, tuple } from "./parse-expression.ts";
import { type Tag, tagsOf } from "./tags.ts";
import { Tokens } from "./tokens.ts";

const HINTS: [words: RegExp, hint: string][] = [
  [/^(include|import|from|extends)$/, " To share text between templates, pass a file() in values."],
  [/^filter$/, " {% filter %} would make one value of your own text. Put the filter inside each {{ }}."],
];

/** The author's words and each `{{ }}` stay apart, so there is no marker in a string for a value to imitate. */
export function parseTemplate(source: string): Statement[] {
  const parser = new Parser(tagsOf(source));
  return parser.body([]).body;
}

class Parser {
  readonly #tags: Iterator<Tag, undefined>;
  #isInLoop = false;

  constructor(tags: Tag[]) {
    this.#tags = tags.values();
  }

  /** Reads up to a tag that begins with one of `enders`, and gives that word and the rest of that tag. */
  body(enders: string[]): { body: Statement[]; ender?: string; rest?: Tokens } {
    const body: Statement[] = [];
    for (let tag; (tag = this.#tags.next().value); ) {
      const { kind, text, line } = tag;
      if (kind === "words") {
        if (text !== "") body.push({ type: "Words", line, text });
        continue;
      }
      const tokens = new Tokens(tag);
      const ender = kind === "{%" ? tokens.accept(...enders) : undefined;
      if (ender) return { body, ender, rest: tokens };
      body.push(kind === "{{" ? { type: "Hole", line, expression: tuple(tokens) } : this.#statement(tokens));
      tokens.end();
    }
    return { body };
  }

  #statement(tokens: Tokens): Statement {
    const { line } = tokens.tag;
    if (tokens.accept("if")) return this.#if(tokens, tokens);
    if (tokens.accept("for")) return this.#for(tokens);
    if (tokens.accept("do")) return { type: "Do", line, expression: tuple(tokens) };
    if (this.#isInLoop && tokens.accept("break")) return { type: "Break", line };
    if (this.#isInLoop && tokens.accept("continue")) return { type: "Continue", line };
    if (tokens.accept("set")) {
      const target = targetOf(tokens);
      if (tokens.accept("=")) return { type: "Set", line, target, value: tuple(tokens) };
      const block: NodeOf<"Block"> = { type: "Block", body: [] };
      const value = filtered(tokens, block);
      block.body = this.#inLoop(false, () => this.#block(tokens, "set").body);
      return { type: "Set", line, target, value };
    }
    if (tokens.accept("with")) {
      const sets: Statement[] = [];
      while (!tokens.isDone) {
        if (sets.length > 0) tokens.expect(",");
        const target = targetOf(tokens);
        tokens.expect("=");
        sets.push({ type: "Set", line, target, value: expression(tokens) });
      }
      return { type: "With", line, body: [...sets, ...this.#block(tokens, "with").body] };
    }
    if (tokens.accept("macro")) {
      const target: Expression = { type: "Name", name: tokens.take("name") };
      return { type: "Set", line, target, value: this.#macro(tokens, "macro", parametersOf(tokens)) };
    }
    if (tokens.accept("call")) {
      const parameters = tokens.peek() === "(" ? parametersOf(tokens) : [];
      const call = postfix(tokens);
      if (call.type !== "Call") throw tokens.unexpected();
      call.args.named.push(["caller", this.#macro(tokens, "call", parameters)]);
      return { type: "Hole", line, expression: call };
    }
    throw tokens.unexpected(HINTS.find(([words]) => words.test(tokens.peek()))?.[1]);
  }

  /** `opener` is the `if`, of which `tokens` may be an `elif`. */
  #if(tokens: Tokens, opener: Tokens): Statement {
    const test = tuple(tokens);
    tokens.accept(":");
    tokens.end();
    const { body, ender, rest } = this.#block(opener, "if", ["elif", "else"]);
    const otherwise =
      ender === "elif" ? [this.#if(rest, opener)] : ender === "else" ? this.#block(opener, "if").body : [];
    return { type: "If", line: tokens.tag.line, test, body, otherwise };
  }

  #for(tokens: Tokens): Statement {
    const target = targetOf(tokens);
    tokens.expect("in");
    const list = tuple(tokens, disjunction);
    const filter = tokens.accept("if") ? expression(tokens) : undefined;
    const { body, ender } = this.#inLoop(true, () => this.#block(tokens, "for", ["else"]));
    const otherwise = ender === "else" ? this.#block(tokens, "for").body : [];
    return { type: "For", line: tokens.tag.line, target, list, filter, body, otherwise };
  }

  #macro(tokens: Tokens, word: string, parameters: NodeOf<"Macro">["parameters"]): Expression {
    return { type: "Macro", parameters, body: this.#inLoop(false, () => this.#block(tokens, word).body) };
  }

  #block(opener: Tokens, word: string, between: string[] = []): { body: Statement[]; ender: string; rest: Tokens } {
    opener.accept(":");
    opener.end();
    const { body, ender, rest } = this.body([`end${word}`, ...between]);
    if (!ender || !rest) throw new LineError(opener.tag.line, `{% ${word} %} has no {% end${word} %}.`);
    if (ender === "else") rest.accept(":");
    if (ender !== "elif") rest.end();
    return { body, ender, rest };
  }

  #inLoop<T>(isInLoop: boolean, read: () => T): T {
    const outer = this.#isInLoop;
    this.#isInLoop = isInLoop;
    const result = read();
    this.#isInLoop = outer;
    return result;
  }
}

/** A name, a namespace's field, or several of them. */
function targetOf(tokens: Tokens): Expression {
  return tuple(tokens, () => {
    if (tokens.accept("(")) {
      const inner = targetOf(tokens);
      tokens.expect(")");
      return inner;
    }
    const owner: Expression = { type: "Name", name: tokens.take("name") };
    if (!tokens.accept(".")) return owner;
    return { type: "Member", owner, key: { type: "Literal", value: tokens.take("name") }, isDotted: true };
  });
}

function parametersOf(tokens: Tokens): NodeOf<"Macro">["parameters"] {
  tokens.expect("(");
  return separated(tokens, ")", () => [tokens.take("name"), tokens.accept("=") ? expression(tokens) : undefined]);
}
