// Options that `zonda/airflow` makes. The symbol is registered, so that one copy of the package knows another's.
const MARK = Symbol.for("zonda.python");

type Mark = "elements" | "schedule" | "params";

export function marked<T extends object>(value: T, mark: Mark): T {
  return Object.defineProperty(value, MARK, { value: mark });
}

export function isMarked(value: unknown, mark: Mark): boolean {
  return typeof value === "object" && value !== null && Reflect.get(value, MARK) === mark;
}
