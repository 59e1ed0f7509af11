import type { Connection } from "@zonda/sdk";
import { isPlainObject, suggestion } from "@zonda/sdk/operator-kit";
import { unusable } from "./unusable.ts";

/** `setTimeout` fires at once if asked to wait for longer than this. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** The extras that a type of connection may have. */
export interface ExtraNames<Name extends string> {
  /** Those that are obeyed. */
  read: readonly Name[];
  /** Those that can be passed over, since they change neither the result nor who sees it. */
  harmless?: readonly string[];
  /** What to do instead, for some of those that are refused. */
  advice?: Record<string, string>;
}

/**
 * Reads a connection's extras, and refuses any other than those named, so that none is silently not obeyed. One that
 * is empty or false asks for nothing, and Airflow's forms store many such.
 *
 * @example
 * const region = connectionExtras(connection, { read: ["region"] }).text("region");
 */
export function connectionExtras<const Name extends string>(
  { id, type, extra }: Connection,
  names: ExtraNames<Name>,
): ConnectionExtras<Name> {
  // Older forms of Airflow's stored each field under this prefix, and those of other types beside them.
  const prefixed = Object.entries(extra).flatMap(([name, value]) =>
    name.startsWith(`extra__${type}__`) ? [[name.slice(`extra__${type}__`.length), value] as const] : [],
  );
  const plain = Object.entries(extra).filter(([name, value]) => !name.startsWith("extra__") && !isEmpty(value));
  return new ConnectionExtras(id, "", Object.fromEntries([...prefixed, ...plain]), names);
}

/** A URI gives text, numbers and booleans for one another, so each is read from what it spells. */
export class ConnectionExtras<Name extends string> {
  readonly #id: string;
  /** What stands before each name in a message. */
  readonly #path: string;
  readonly #values: Record<string, unknown>;

  constructor(id: string, path: string, values: Record<string, unknown>, names: ExtraNames<Name>) {
    [this.#id, this.#path, this.#values] = [id, path, values];
    const known = new Set<string>([...names.read, ...(names.harmless ?? [])]);
    const other = Object.keys(values).find(
      (name) => !known.has(name) && !isEmpty(values[name]) && !isFalse(values[name]),
    );
    if (other === undefined) return;
    const advice = new Map(Object.entries(names.advice ?? {})).get(other);
    const hint = advice ? ` ${advice}` : suggestion(other, names.read) || " Remove it.";
    throw this.refusal(`has the extra "${path}${other}", which Zonda does not support.${hint}`);
  }

  /** An error whose message is the connection's name and then `reason`, such as "needs a host." */
  refusal(reason: string): Error {
    return unusable({ id: this.#id }, reason);
  }

  /** As it was given, of whatever type. */
  raw(name: Name): unknown {
    return isEmpty(this.#values[name]) ? undefined : this.#values[name];
  }

  /** One value. */
  text(name: Name): string | undefined {
    const value = this.raw(name);
    if (value === undefined) return undefined;
    if (typeof value === "string" || typeof value === "number" || typeof value === "boolean") return String(value);
    throw this.#mustBe(name, "one value, and not a list or an object");
  }

  /** True or false, and `byDefault` unless it is given. */
  flag(name: Name, byDefault = false): boolean {
    return this.choice(name, { true: true, false: false, 1: true, 0: false }) ?? byDefault;
  }

  /** A whole number that is not negative. */
  count(name: Name): number | undefined {
    const given = this.text(name);
    if (given !== undefined && !/^\d+$/.test(given)) throw this.#mustBe(name, "a whole number");
    return given === undefined ? undefined : Number(given);
  }

  /** Whether it is a list or an object, which `fields` and `within` read, and not one value. */
  hasFields(name: Name): boolean {
    const value = this.raw(name);
    return typeof value === "object" || (typeof value === "string" && /^[[{]/.test(value));
  }

  /** What `choices` has for it, in any case. One that is misspelled is refused, and so never means a weaker one. */
  choice<const T>(name: Name, choices: Record<string, T>): T | undefined {
    const given = this.text(name)?.toLowerCase();
    if (given === undefined) return undefined;
    const found = Object.entries(choices).find(([spelling]) => spelling.toLowerCase() === given);
    if (found) return found[1];
    throw this.#mustBe(name, `one of ${Object.keys(choices).join(", ")}`);
  }

  /** Of one that is given in seconds. The default, 30 s, suits connecting. */
  milliseconds(name: Name, defaultSeconds = 30): number {
    const seconds = Number(this.text(name) ?? defaultSeconds);
    if (!(seconds >= 0)) throw this.#mustBe(name, "a number of seconds");
    return Math.min(Math.ceil(seconds * 1000), LONGEST_TIMER_MS);
  }

  /** The fields of an object or the elements of a list, which may be given as JSON. */
  fields(name: Name): Record<string, unknown> {
    const given = this.raw(name) ?? {};
    const value = typeof given === "string" ? parsed(given) : given;
    if (isPlainObject(value) || Array.isArray(value)) return Object.fromEntries(Object.entries(value));
    throw this.#mustBe(name, "an object or a list, in JSON");
  }

  /** The extras inside one that is an object. */
  within<const Inner extends string>(name: Name, names: ExtraNames<Inner>): ConnectionExtras<Inner> {
    return new ConnectionExtras(this.#id, `${this.#path}${name}.`, this.fields(name), names);
  }

  #mustBe(name: Name, what: string): Error {
    return this.refusal(`has an extra "${this.#path}${name}" that must be ${what}.`);
  }
}

function isEmpty(value: unknown): boolean {
  return value == null || value === "" || (typeof value === "object" && Object.keys(value).length === 0);
}

function isFalse(value: unknown): boolean {
  return value === false || (typeof value === "string" && value.toLowerCase() === "false");
}

/** The parser's own error would quote the text, which may be a secret. */
function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
