// Finds at load what would fail every run, by trying each expression on the values of a made-up run.
import { suggestion } from "@zonda/core/errors";
import { RUN_NAMES } from "../airflow/names.ts";
import { compile, type Compiled, dottedPath, type Template } from "../compile.ts";
import { LineError, Misuse, Unavailable, WrongType } from "../errors.ts";
import { isCallable, type Named, type PyFunction } from "../python/callable.ts";
import { PyDatetime } from "../python/datetime.ts";
import { memberOf, missingMember, sliceOf } from "../python/members.ts";
import { operate, signed } from "../python/operators.ts";
import { PyTimedelta } from "../python/timedelta.ts";
import { Fragment, isDict, JoinedWords, ownField, PyObject, str, Unset } from "../python/values.ts";
import { notCallable } from "../render/evaluator.ts";
import { filterNamed } from "../render/filters.ts";
import { testNamed } from "../render/jinja-tests.ts";
import { macroFunction } from "../render/renderer.ts";
import { GLOBALS, Loop, Namespace } from "../render/scope.ts";
import { type Arguments, childrenOf, type Expression, keyOf, type Node, type NodeOf, pathOf } from "../syntax/nodes.ts";
import { sampleConnection, type SampleContext } from "./sample-context.ts";

/** Stands for a value of which only a run knows the type. */
const UNKNOWN = null;

/** What is done to an unknown value is wrong if it is wrong for all of these. */
function oneOfEachType(): unknown[] {
  return ["1", 1, [], {}, PyDatetime.of(new Date(0), "UTC"), new PyTimedelta({}), sampleConnection(), new Loop([])];
}

export function checkTemplate(template: Template, context: SampleContext): void {
  const compiled = compile(template);
  new Checker(template, compiled, context).check(compiled.program);
}

class Checker {
  readonly #template: Template;
  readonly #compiled: Compiled;
  readonly #context: SampleContext;
  /** Those that only one statement sets. */
  readonly #variables = new Map<string, unknown>();
  #line = 1;
  #isConditional = false;

  constructor(template: Template, compiled: Compiled, context: SampleContext) {
    this.#template = template;
    this.#compiled = compiled;
    this.#context = context;
  }

  check(nodes: Node[]): void {
    for (const node of nodes) this.#sample(node);
  }

  /** A value of the type that every run would give, or UNKNOWN. */
  #sample(node: Node): unknown {
    if ("line" in node) this.#line = node.line;
    try {
      const value = this.#tried(node);
      if (value instanceof JoinedWords) return value.toString();
      // What is in a list or an object may be of any type.
      const isOpen = Array.isArray(value) || isDict(value) || value instanceof Namespace || value instanceof Unset;
      return isOpen || value instanceof Fragment ? UNKNOWN : (value ?? UNKNOWN);
    } catch (error) {
      if (error instanceof LineError) throw error;
      // A template that several DAGs share may ask, under a condition, for what only some of them have.
      const isCertain = error instanceof Unavailable ? !this.#isConditional : error instanceof Misuse;
      if (isCertain && error instanceof Error) throw new LineError(this.#line, error.message);
      return UNKNOWN;
    }
  }

  #tried(node: Node): unknown {
    switch (node.type) {
      case "Literal":
        return node.value;
      case "Name":
        return this.#named(node.name);
      case "Member":
        return this.#member(node);
      case "Call":
        return this.#call(node);
      case "Filter":
      case "Test": {
        const operand = this.#sample(node.operand);
        const apply = (node.type === "Test" ? testNamed : filterNamed)(node.name);
        const args = this.#arguments(node.args);
        const result = forEachType(operand, (each) => attempt(apply, args, node.name, [each]));
        // These may give their argument, of whatever type, in place of the operand.
        return ["default", "d", "int", "float"].includes(node.name) && childrenOf(node).length > 1 ? UNKNOWN : result;
      }
      case "Slice": {
        const [owner, ...bounds] = [node.owner, ...node.bounds].map((each) => each && this.#sample(each));
        return owner === UNKNOWN ? UNKNOWN : sliceOf(owner, bounds);
      }
      case "Unary": {
        const operand = this.#sample(node.operand);
        return node.operator === "not" || operand === UNKNOWN ? UNKNOWN : signed(node.operator, operand);
      }
      case "Binary": {
        if (node.operator === "and" || node.operator === "or") return this.#branches(node.left, node);
        const [left, right] = [this.#sample(node.left), this.#sample(node.right)];
        return left === UNKNOWN || right === UNKNOWN ? UNKNOWN : operate(node.operator, left, right);
      }
      case "If":
      case "Conditional":
        return this.#branches(node.test, node);
      case "For":
        return this.#branches(node.list, node);
      case "Macro":
        this.#branches(undefined, node);
        return macroFunction(node, () => UNKNOWN);
      case "Hole":
        return str(this.#sample(node.expression));
      case "Set": {
        const value = this.#sample(node.value);
        if (node.target.type === "Name") this.#variables.set(node.target.name, value);
        return UNKNOWN;
      }
      default:
        return this.check(childrenOf(node));
    }
  }

  /** Of the node's children, only `first` is sure to be reached. */
  #branches(first: Expression | undefined, node: Node): unknown {
    if (first) this.#sample(first);
    const outer = this.#isConditional;
    this.#isConditional = true;
    this.check(childrenOf(node).filter((child) => child !== first));
    this.#isConditional = outer;
    return UNKNOWN;
  }

  #named(name: string): unknown {
    const times = this.#compiled.assigned.get(name) ?? 0;
    const isBuiltIn = Object.hasOwn(RUN_NAMES, name) || Object.hasOwn(GLOBALS, name);
    if (Object.hasOwn(this.#template.value, name) || times > (isBuiltIn ? 0 : 1)) return UNKNOWN;
    if (times === 1) return this.#variables.get(name);
    if (name !== "loop") return ownField(RUN_NAMES, name)?.(this.#context) ?? ownField(GLOBALS, name);
    return Object.assign(new Loop([UNKNOWN, UNKNOWN, UNKNOWN]), { at: 1 });
  }

  #member(node: NodeOf<"Member">): unknown {
    const [owner, key] = [this.#sample(node.owner), keyOf(node)];
    this.#sample(node.key);
    if (key === undefined || this.#compiled.guarded.has(dottedPath(node))) return UNKNOWN;
    if (owner !== UNKNOWN) return member(owner, key, node, false);
    const { paramNames } = this.#context;
    const [, root] = /^(params(?=$)|dag_run(?=\.conf$))/.exec(dottedPath(node.owner)) ?? [];
    const isOfParams = root && !Object.hasOwn(this.#template.value, root) && !this.#compiled.assigned.has(root);
    if (!isOfParams || !paramNames || paramNames.includes(key)) return UNKNOWN;
    throw new Unavailable(`${pathOf(node)} is undefined.${suggestion(key, paramNames)}`);
  }

  #call({ callee, args: written }: NodeOf<"Call">): unknown {
    const key = keyOf(callee);
    const isMethod = callee.type === "Member" && key !== undefined;
    const subject = this.#sample(isMethod ? callee.owner : callee);
    const args = this.#arguments(written);
    if (!isMethod && subject === UNKNOWN) return UNKNOWN;
    return forEachType(subject, (owner) => {
      const called = isMethod ? member(owner, key, callee, true) : owner;
      if (!isCallable(called)) throw notCallable(callee);
      return attempt(called, args, key ?? pathOf(callee));
    });
  }

  /** Undefined if a `*` hides how many there are. */
  #arguments({ positional, named, spread, namedSpread }: Arguments): Given {
    const values = positional.map((each) => this.#sample(each));
    const fields = Object.fromEntries(named.map(([name, each]) => [name, this.#sample(each)]));
    const spreads = [spread, namedSpread].filter((each) => each !== undefined);
    this.check(spreads);
    return spreads.length > 0 ? undefined : { positional: values, named: fields };
  }
}

type Given = { positional: unknown[]; named: Named } | undefined;

/** Calls it if all the arguments are known, and otherwise checks only their number and names. */
function attempt(called: PyFunction, args: Given, name: string, operands: unknown[] = []): unknown {
  if (!args) return UNKNOWN;
  const positional = [...operands, ...args.positional];
  try {
    called.check(positional, args.named);
  } catch (error) {
    throw error instanceof Misuse ? new Misuse(`${name}(): ${error.message}`) : error;
  }
  return [...positional, ...Object.values(args.named)].includes(UNKNOWN) ? UNKNOWN : called(positional, args.named);
}

function member(owner: unknown, key: string, node: Node, isCalled: boolean): unknown {
  const found = memberOf(owner, key, isCalled);
  if (found !== undefined) return found;
  const { reason } = missingMember(owner, key, pathOf(node));
  const hasNoSuggestion = owner instanceof PyObject && !reason.endsWith("?");
  throw new WrongType(hasNoSuggestion ? `${reason} There are: ${owner.names.join(", ")}.` : reason);
}

function forEachType(sample: unknown, use: (value: unknown) => unknown): unknown {
  if (sample !== UNKNOWN) return use(sample);
  const misuses: Misuse[] = [];
  for (const value of oneOfEachType()) {
    try {
      use(value);
      return UNKNOWN;
    } catch (error) {
      if (!(error instanceof Misuse)) return UNKNOWN;
      misuses.push(error);
    }
  }
  const isTelling = (each: Misuse): boolean => !(each instanceof WrongType) || each.message.endsWith("?");
  throw misuses.reduce((best, each) => (isTelling(each) && !isTelling(best) ? each : best));
}
