// Each function reads one level of Jinja's precedence, from the loosest to the tightest.
import { exact, float } from "../python/numbers.ts";
import type { Arguments, Expression } from "./nodes.ts";
import type { Tokens } from "./tokens.ts";

const CONSTANTS = new Map<string, unknown>(
  Object.entries({ true: true, True: true, false: false, False: false, none: null, None: null }),
);
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", a: "\x07", b: "\b", f: "\f", v: "\v", "\n": "" };
const ARITHMETIC = [["+", "-"], ["~"], ["*", "/", "//", "%"], ["**"]];

type Parse = (tokens: Tokens) => Expression;

/** One expression, or several with commas and no brackets. */
export function tuple(tokens: Tokens, item: Parse = expression): Expression {
  const first = item(tokens);
  if (tokens.peek() !== ",") return first;
  const items = [first];
  while (tokens.accept(",") && !["", ")", "=", "in"].includes(tokens.peek())) items.push(item(tokens));
  return { type: "List", items, isTuple: true };
}

export function expression(tokens: Tokens): Expression {
  let chosen = disjunction(tokens);
  while (tokens.accept("if")) {
    const test = disjunction(tokens);
    chosen = { type: "Conditional", chosen, test, otherwise: tokens.accept("else") ? expression(tokens) : undefined };
  }
  return chosen;
}

export function disjunction(tokens: Tokens): Expression {
  return chain(tokens, ["or"], () => chain(tokens, ["and"], negation));
}

function chain(tokens: Tokens, operators: string[], operand: Parse): Expression {
  let left = operand(tokens);
  for (let operator; (operator = tokens.accept(...operators)); ) {
    left = { type: "Binary", operator, left, right: operand(tokens) };
  }
  return left;
}

function negation(tokens: Tokens): Expression {
  return tokens.accept("not") ? { type: "Unary", operator: "not", operand: negation(tokens) } : comparison(tokens);
}

/** `a < b < c` is `a < b and b < c`. */
function comparison(tokens: Tokens): Expression {
  let left = arithmetic(tokens, 0);
  let all: Expression | undefined;
  while (true) {
    const isNegated = tokens.peek(1) === "in" && tokens.accept("not");
    const operator = tokens.accept("==", "!=", "<", "<=", ">", ">=", "in");
    if (!operator) return all ?? left;
    const right = arithmetic(tokens, 0);
    const pair: Expression = { type: "Binary", operator: isNegated ? "not in" : operator, left, right };
    all = all ? { type: "Binary", operator: "and", left: all, right: pair } : pair;
    left = right;
  }
}

function arithmetic(tokens: Tokens, level: number): Expression {
  const operators = ARITHMETIC[level];
  return operators ? chain(tokens, operators, () => arithmetic(tokens, level + 1)) : filtered(tokens, signed(tokens));
}

/** Applies the filters and tests that follow. */
export function filtered(tokens: Tokens, first: Expression): Expression {
  let operand = first;
  while (true) {
    if (tokens.accept("|")) {
      const name = tokens.take("name");
      operand = { type: "Filter", name, operand, args: tokens.peek() === "(" ? callArguments(tokens) : only() };
    } else if (tokens.accept("is")) {
      const isNegated = tokens.accept("not");
      operand = { type: "Test", name: tokens.take("name"), operand, args: testArguments(tokens) };
      if (isNegated) operand = { type: "Unary", operator: "not", operand };
    } else return operand;
  }
}

/** One argument needs no brackets, as in `is divisibleby 3`. */
function testArguments(tokens: Tokens): Arguments {
  if (tokens.peek() === "(") return callArguments(tokens);
  const isName = tokens.is("name") && !["else", "or", "and", "if", "is"].includes(tokens.peek());
  const hasOne = isName || tokens.is("string") || tokens.is("number") || ["[", "{"].includes(tokens.peek());
  return hasOne ? only(postfix(tokens)) : only();
}

function only(...positional: Expression[]): Arguments {
  return { positional, named: [] };
}

function signed(tokens: Tokens): Expression {
  const operator = tokens.accept("-", "+");
  return operator ? { type: "Unary", operator, operand: signed(tokens) } : postfix(tokens);
}

export function postfix(tokens: Tokens): Expression {
  let owner = primary(tokens);
  while (true) {
    if (tokens.peek() === "(") owner = { type: "Call", callee: owner, args: callArguments(tokens) };
    else if (tokens.accept("[")) owner = subscript(tokens, owner);
    else if (tokens.accept(".")) {
      const value = tokens.is("number") ? Number(tokens.take("number")) : tokens.take("name");
      owner = { type: "Member", owner, key: { type: "Literal", value }, isDotted: true };
    } else return owner;
  }
}

function subscript(tokens: Tokens, owner: Expression): Expression {
  const bounds: (Expression | undefined)[] = [];
  do bounds.push([":", "]"].includes(tokens.peek()) ? undefined : expression(tokens));
  while (bounds.length < 3 && tokens.accept(":"));
  const [key] = bounds;
  if (bounds.length === 1 && !key) throw tokens.unexpected();
  tokens.expect("]");
  return bounds.length === 1 && key
    ? { type: "Member", owner, key, isDotted: false }
    : { type: "Slice", owner, bounds };
}

function callArguments(tokens: Tokens): Arguments {
  const args = only();
  tokens.expect("(");
  separated(tokens, ")", () => {
    if (!args.spread && tokens.accept("*")) args.spread = expression(tokens);
    else if (!args.namedSpread && tokens.accept("**")) args.namedSpread = expression(tokens);
    else if (tokens.peek(1) === "=" && !args.named.some(([name]) => name === tokens.peek())) {
      const name = tokens.take("name");
      tokens.expect("=");
      args.named.push([name, expression(tokens)]);
    } else if (args.named.length > 0 || args.spread || args.namedSpread) throw tokens.unexpected();
    else args.positional.push(expression(tokens));
  });
  return args;
}

/** Reads up to and including `closer`. */
export function separated<T>(tokens: Tokens, closer: string, item: (tokens: Tokens) => T): T[] {
  const items: T[] = [];
  while (!tokens.accept(closer)) {
    items.push(item(tokens));
    if (tokens.peek() !== closer) tokens.expect(",");
  }
  return items;
}

function primary(tokens: Tokens): Expression {
  if (tokens.is("number")) return { type: "Literal", value: numberFrom(tokens) };
  if (tokens.is("string")) {
    let value = "";
    while (tokens.is("string")) value += unescaped(tokens.take("string").slice(1, -1));
    return { type: "Literal", value };
  }
  if (tokens.accept("[")) return { type: "List", items: separated(tokens, "]", expression), isTuple: false };
  if (tokens.accept("{")) return { type: "Dict", entries: separated(tokens, "}", entry) };
  if (tokens.accept("(")) {
    const inner: Expression = tokens.peek() === ")" ? { type: "List", items: [], isTuple: true } : tuple(tokens);
    tokens.expect(")");
    return inner;
  }
  const name = tokens.take("name");
  return CONSTANTS.has(name) ? { type: "Literal", value: CONSTANTS.get(name) } : { type: "Name", name };
}

function entry(tokens: Tokens): [Expression, Expression] {
  const key = expression(tokens);
  tokens.expect(":");
  return [key, expression(tokens)];
}

function numberFrom(tokens: Tokens): unknown {
  const digits = tokens.peek().replaceAll("_", "");
  if (Number.isNaN(Number(digits))) throw tokens.unexpected();
  tokens.take("number");
  return /^\d+[.e]/i.test(digits) ? float(Number(digits)) : exact(BigInt(digits));
}

/** As in Python, a backslash that escapes nothing stays. */
function unescaped(text: string): string {
  const escape = /\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}|[0-7]{1,3}|[ntrabfv\n\\'"])/g;
  return text.replace(escape, (_, code: string) => {
    if (/^[0-7]/.test(code)) return String.fromCodePoint(Number.parseInt(code, 8));
    return code.length > 1 ? String.fromCodePoint(Number.parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? code);
  });
}
