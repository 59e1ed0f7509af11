import { LIMITS } from "@zonda/core/limits";
import { suggestion } from "@zonda/core/suggestion";
import { invalid } from "../build/mistake.ts";
import type { Part } from "../text/parts.ts";
import { isError } from "../to-failure.ts";
import { operate, TOO_MUCH_TEXT } from "./binary.ts";
import { Environment, Interpreter, type Node, nameOf, type Scope, type Value } from "./engine.ts";
import { ownFilter, stringMethod } from "./filters.ts";
import { Fragment, isCallable, PyObject, str, Unset } from "./python.ts";
import { NotFetched } from "./stores.ts";
import { LineError } from "./template-error.ts";
import { originalOf, spelling, unwrap, wrap } from "./values.ts";
import { Writer } from "./writer.ts";

type Of<Type> = Extract<Node, { type: Type }>;

const NOTHING = wrap(null);
/** The filters that take no longer for a longer list. */
const QUICK_FILTERS = new Set(["length", "count", "first", "last", "default", "d", "list"]);

/** The engine, made strict and bounded, and made to write parts in place of a string. */
export class Renderer extends Interpreter {
  readonly #listSeparator: string;
  #writer: Writer;
  #line = 1;
  #steps = 0;

  constructor(listSeparator: string) {
    super();
    this.#listSeparator = listSeparator;
    this.#writer = new Writer(listSeparator);
  }

  /** Steps are counted over all the times that it is called. */
  render(program: Node, names: Scope): readonly Part[] {
    try {
      const written = originalOf(this.evaluate(program, new Environment(names)));
      return written instanceof Fragment ? written.parts : [];
    } catch (error) {
      throw error instanceof NotFetched ? error : this.atLine(error);
    }
  }

  atLine(error: unknown): LineError {
    return new LineError(this.#line, isError(error) ? error.message : String(error));
  }

  /** The engine calls this for every operand, so an undefined one is refused wherever it stands. */
  override evaluate(node: Node | undefined, scope: Scope): Value {
    // An end of a slice that is left out.
    if (!node) return super.evaluate(node, scope);
    const value = this.#orUndefined(node, scope);
    if (value.type !== "UndefinedValue" || node.type === "Known") return value;
    // An `if` with no `else` writes nothing.
    if (node.type === "SelectExpression") return wrap(new Fragment([]));
    const unset = originalOf(value);
    throw invalid(unset instanceof Unset ? unset.reason : `${pathOf(node)} is undefined.`);
  }

  #orUndefined(node: Node, scope: Scope): Value {
    this.#spend(1);
    switch (node.type) {
      case "Known":
        return node.known;
      case "Line":
        this.#line = node.line;
        return NOTHING;
      case "Words":
        this.#writer.add({ type: "text", text: node.text });
        return NOTHING;
      case "Hole": {
        const value = this.#weighed(this.evaluate(node.expression, scope));
        this.#writer.hole(unwrap(value), () => spelling(value));
        return NOTHING;
      }
      case "Turn":
        return super.evaluate({ type: "Program", body: node.body }, new Environment(scope));
      case "Program":
      case "CallExpression":
      case "CallStatement":
        return this.#weighed(this.#capturing(node, scope));
      case "TestExpression":
        return super.evaluate({ ...node, operand: known(this.#orUndefined(node.operand, scope)) }, scope);
      case "MemberExpression":
        return this.#member(node, scope);
      case "BinaryExpression":
        return this.#binary(node, scope);
      case "FilterExpression":
        return this.#filter(node, scope);
      default:
        return super.evaluate(node, scope);
    }
  }

  /** What a block or a macro writes is its value. A function writes nothing, and has a value of its own. */
  #capturing(node: Node, scope: Scope): Value {
    const [outer, line] = [this.#writer, this.#line];
    this.#writer = new Writer(this.#listSeparator);
    const returned = super.evaluate(node, scope);
    const { parts } = this.#writer;
    [this.#writer, this.#line] = [outer, line];
    this.#spend(parts.length);
    return parts.length > 0 ? wrap(new Fragment(parts)) : returned;
  }

  #member(node: Of<"MemberExpression">, scope: Scope): Value {
    const owner = computable(this.evaluate(node.object, scope));
    const { property, computed } = node;
    if (property.type === "SliceExpression")
      return this.#weighed(super.evaluate({ ...node, object: known(owner) }, scope));
    const key = computed || property.type !== "Identifier" ? this.evaluate(property, scope) : wrap(property.value);
    const [original, name] = [originalOf(owner), str(unwrap(key))];
    if (original instanceof PyObject) return wrap(original.attribute(name));
    if (isCallable(original)) return wrap(Object.hasOwn(original, name) ? Reflect.get(original, name) : undefined);
    const method = typeof owner.value === "string" && stringMethod(owner.value, name);
    if (method) return wrap(method);
    const found = super.evaluate({ ...node, object: known(owner), property: known(key), computed: true }, scope);
    if (found.type !== "UndefinedValue" || !(owner.value instanceof Map) || owner.value.size > 100) return found;
    return wrap(new Unset(`${pathOf(node)} is undefined.${suggestion(name, owner.value.keys())}`));
  }

  #binary(node: Of<"BinaryExpression">, scope: Scope): Value {
    const operator = node.operator.value;
    if (operator === "and" || operator === "or") return super.evaluate(node, scope);
    const left = this.#weighed(this.evaluate(node.left, scope));
    const right = this.#weighed(this.evaluate(node.right, scope));
    const result = operator === "~" ? spelling(left) + spelling(right) : operate(operator, unwrap(left), unwrap(right));
    const isFloat = operator === "/" || left.type === "FloatValue" || right.type === "FloatValue";
    const isNumber = typeof result === "number" || typeof result === "bigint";
    return isFloat && isNumber
      ? super.evaluate({ type: "FloatLiteral", value: Number(result) }, scope)
      : this.#weighed(wrap(result));
  }

  #filter(node: Of<"FilterExpression">, scope: Scope): Value {
    const name = nameOf(node.filter);
    const operand =
      name === "default" || name === "d" ? this.#orUndefined(node.operand, scope) : this.evaluate(node.operand, scope);
    if (!QUICK_FILTERS.has(name)) this.#weighed(operand);
    const own = ownFilter(name);
    if (!own) return this.#weighed(super.evaluate({ ...node, operand: known(computable(operand)) }, scope));
    const args = node.filter.type === "CallExpression" ? node.filter.args : [];
    return super.evaluate({ type: "CallExpression", callee: known(wrap(own)), args: [known(operand), ...args] }, scope);
  }

  /** Counts the work that a long text or list makes, since a loop can double one at each turn. */
  #weighed(value: Value): Value {
    const inner = value.value;
    if (typeof inner === "string" && inner.length > LIMITS.valueBytes) throw invalid(TOO_MUCH_TEXT);
    this.#spend(typeof inner === "string" ? inner.length / 256 : Array.isArray(inner) ? inner.length : 0);
    return value;
  }

  #spend(steps: number): void {
    this.#steps += steps;
    if (this.#steps > LIMITS.templateSteps)
      throw invalid(`it takes more than the limit of ${LIMITS.templateSteps} steps.`);
  }
}

function known(value: Value): Node {
  return { type: "Known", known: value };
}

/** The engine would compute with a name's text as with any string. */
function computable(value: Value): Value {
  const original = originalOf(value);
  return original instanceof Fragment ? wrap(original.toString()) : value;
}

function pathOf(node: Node): string {
  if (node.type === "Identifier") return node.value;
  if (node.type === "CallExpression") return `${pathOf(node.callee)}()`;
  if (node.type !== "MemberExpression") return "a value";
  const { object, property, computed } = node;
  const isLiteral = property.type === "StringLiteral" || property.type === "IntegerLiteral";
  if (!computed && !isLiteral) return `${pathOf(object)}.${pathOf(property)}`;
  return `${pathOf(object)}[${isLiteral ? JSON.stringify(property.value) : "…"}]`;
}
