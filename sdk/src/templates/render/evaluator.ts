import { invalid } from "@zonda/core/errors";
import { LIMITS } from "@zonda/core/limits";
import { WrongType } from "../errors.ts";
import { isCallable, type Named } from "../python/callable.ts";
import { dictOf, memberOf, missingMember, ownList, sliceOf } from "../python/members.ts";
import { operate, signed } from "../python/operators.ts";
import {
  checkLength,
  defined,
  elementsOf,
  entriesOf,
  isTrue,
  JoinedWords,
  NOTHING,
  str,
  Tuple,
  Unset,
} from "../python/values.ts";
import { type Arguments, type Expression, type NodeOf, pathOf } from "../syntax/nodes.ts";
import { filterNamed } from "./filters.ts";
import { testNamed } from "./jinja-tests.ts";
import type { Scope } from "./scope.ts";

/** The filters that take no longer for a longer list. */
const QUICK_FILTERS = new Set(["length", "count", "first", "last", "default", "d"]);

/** Works out expressions, within a limit on all the steps that it ever takes. */
export abstract class Evaluator {
  #steps = 0;

  /** What has statements inside it. */
  protected abstract evaluateBody(node: NodeOf<"Block" | "Macro">, scope: Scope): unknown;

  /** The value may be an Unset. */
  protected evaluate(node: Expression, scope: Scope): unknown {
    this.spend(1);
    switch (node.type) {
      case "Literal":
        return node.value;
      case "Name": {
        const value = scope.get(node.name);
        return value === undefined ? new Unset(`${node.name} is undefined.`) : value;
      }
      case "List": {
        const items = node.items.map((item) => this.evaluate(item, scope));
        return node.isTuple ? Tuple.from(items) : ownList(items);
      }
      case "Dict":
        return dictOf(node.entries.map((entry) => entry.map((each) => this.evaluate(each, scope))));
      case "Member":
        return this.#member(node, scope, false);
      case "Slice": {
        const bounds = node.bounds.map((bound) => bound && this.#operand(bound, scope));
        return sliceOf(this.#operand(node.owner, scope), bounds);
      }
      case "Call": {
        const { callee, args } = node;
        const called = defined(
          callee.type === "Member" ? this.#member(callee, scope, true) : this.evaluate(callee, scope),
        );
        if (!isCallable(called)) throw notCallable(callee);
        return this.weighed(called(...this.#arguments(args, scope)) ?? null);
      }
      case "Filter":
      case "Test": {
        const operand = this.evaluate(node.operand, scope);
        const [positional, named] = this.#arguments(node.args, scope);
        if (node.type === "Test") return testNamed(node.name)([operand, ...positional], named);
        const result = filterNamed(node.name)([operand, ...positional], named) ?? null;
        if (!QUICK_FILTERS.has(node.name)) for (const each of [operand, result]) this.weighed(each);
        return result;
      }
      case "Unary": {
        const operand = this.evaluate(node.operand, scope);
        return node.operator === "not" ? !isTrue(operand) : signed(node.operator, operand);
      }
      case "Binary": {
        const { operator, left, right } = node;
        if (operator !== "and" && operator !== "or")
          return this.weighed(operate(operator, this.#operand(left, scope), this.#operand(right, scope)));
        const first = this.evaluate(left, scope);
        return isTrue(first) === (operator === "or") ? first : this.evaluate(right, scope);
      }
      case "Conditional": {
        const branch = this.branchOf(node, scope);
        return branch ? this.evaluate(branch, scope) : NOTHING;
      }
      default:
        return this.evaluateBody(node, scope);
    }
  }

  /** The expression that its conditions, if it has any, come to. */
  protected branchOf(node: Expression | undefined, scope: Scope): Expression | undefined {
    if (node?.type !== "Conditional") return node;
    return this.branchOf(isTrue(this.evaluate(node.test, scope)) ? node.chosen : node.otherwise, scope);
  }

  /** Counts the work that a long text or list makes, since a loop can double one at each turn. */
  protected weighed(value: unknown): unknown {
    const text = value instanceof JoinedWords ? str(value) : value;
    this.spend(typeof text === "string" ? checkLength(text.length) / 256 : Array.isArray(value) ? value.length : 0);
    return value;
  }

  protected spend(steps: number): void {
    this.#steps += steps;
    if (this.#steps > LIMITS.templateSteps)
      throw invalid(`it takes more than the limit of ${LIMITS.templateSteps} steps.`);
  }

  #operand(node: Expression, scope: Scope): unknown {
    return this.weighed(defined(this.evaluate(node, scope)));
  }

  #member(node: NodeOf<"Member">, scope: Scope, isCalled: boolean): unknown {
    const [owner, key] = [this.evaluate(node.owner, scope), this.evaluate(node.key, scope)];
    if (typeof owner === "string" || owner instanceof JoinedWords) this.weighed(owner);
    const member = memberOf(owner, key, isCalled);
    return member === undefined ? missingMember(owner, key, pathOf(node)) : member;
  }

  #arguments({ positional, named, spread, namedSpread }: Arguments, scope: Scope): [unknown[], Named] {
    const values = positional.map((each) => this.evaluate(each, scope));
    const fields = named.map(([name, each]): [unknown, unknown] => [name, this.evaluate(each, scope)]);
    const moreFields = namedSpread ? entriesOf(this.#operand(namedSpread, scope)) : [];
    return [
      spread ? values.concat(elementsOf(this.#operand(spread, scope))) : values,
      Object.fromEntries([...fields, ...moreFields].map(([name, value]) => [str(name), value])),
    ];
  }
}

export function notCallable(callee: Expression): WrongType {
  return new WrongType(`${pathOf(callee)} is no function. Leave out the ().`);
}
