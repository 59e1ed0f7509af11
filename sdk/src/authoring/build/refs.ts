import { inspect } from "node:util";
import type { StandardSchemaV1 as Schema } from "@standard-schema/spec";
import { describePath } from "@zonda/core/values";
import { callSite, DagError } from "../errors.ts";

const TARGET = Symbol.for("zonda.ref");

export interface OutputOrigin {
  type: "output";
  taskId: string;
  /** Its type allows for a task that left no output. */
  isOptional?: boolean;
}

/** One use of a variable. */
export interface VariableRequest {
  key: string;
  json?: Schema;
  /** A default may be undefined, which is not the same as none. */
  fallback?: { value: unknown };
}

export type Origin =
  | OutputOrigin
  | { type: "item"; taskId: string }
  | { type: "params" }
  | { type: "run" }
  | ({ type: "variable" } & VariableRequest);

/** What a Ref stands for. */
export interface Target {
  /** Absent for a Variable, which belongs to no DAG. */
  dag?: { id: string };
  origin: Origin;
  path: readonly string[];
}

/** Gives a Ref that strays into a log or an output its name. */
class Ref {
  [inspect.custom](): string {
    const target = targetOf(this);
    return `Ref(${target ? describeRef(target) : ""})`;
  }
}

/** Reading a field gives another Ref. Whatever needs the value itself throws, and does not quietly get a wrong one. */
export function createRef(target: Target): object {
  const misuse = (used: Target, trap: () => never): DagError =>
    new DagError(
      `${describeRef(used)} is a Ref: it has no value until the DAG runs. Put it in a task's input, and use ctx.input in the body. To make a string of it, write text\`…\`.`,
      callSite(trap),
    );
  const use = (): never => {
    throw misuse(target, use);
  };
  // What is called is a method, such as `map` or JSON's `toJSON`, of the value that the user has in mind.
  const call = (): never => {
    throw misuse({ ...target, path: target.path.slice(0, -1) }, call);
  };
  const callable = (): void => {};
  Object.setPrototypeOf(callable, Ref.prototype);
  return new Proxy(callable, {
    get(_, key) {
      if (typeof key === "string") return createRef({ ...target, path: [...target.path, key] });
      if (key === Symbol.toPrimitive || key === Symbol.iterator || key === Symbol.asyncIterator) return use;
      return key === TARGET ? target : undefined;
    },
    has: (_, key) => (typeof key === "string" ? use() : key === TARGET),
    apply: call,
    ownKeys: use,
    set: use,
  });
}

export function targetOf(value: unknown): Target | undefined {
  return isRef(value) ? value[TARGET] : undefined;
}

function isRef(value: unknown): value is { [TARGET]: Target } {
  return typeof value === "function" && TARGET in value;
}

export function describeRef({ origin, path }: Target): string {
  return describeOrigin(origin) + describePath(["_", ...path]).slice(1);
}

function describeOrigin(origin: Origin): string {
  if (origin.type === "variable") return `variable(${JSON.stringify(origin.key)})`;
  return "taskId" in origin ? `${origin.taskId}.${origin.type}` : `d.${origin.type}`;
}
