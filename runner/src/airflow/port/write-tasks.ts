import type { TaskSpec } from "@zonda/core/dags";
import { Code, comment, fieldsOf, INDENT, quoted, statement } from "./code.ts";
import { type Layout, type Link, type Unit, within } from "./layout.ts";
import type { Names } from "./names.ts";
import type { TaskOptions } from "./task-options.ts";

const ELEMENTS = new Code("pythonElements()");

/** Writes the body of a DAG's builder. */
export class TaskWriter {
  /** Whether the code needs the type `Upstream`. */
  hasOuterVariables = false;
  readonly #layout: Layout;
  readonly #options: TaskOptions;
  readonly #noteOn: (task: TaskSpec) => string;
  readonly #names = new Map<Unit, string>();
  /** By group, what is used outside it. */
  readonly #exports = new Map<Unit, Set<Unit>>();

  constructor(layout: Layout, options: TaskOptions, names: Names, noteOn: (task: TaskSpec) => string) {
    this.#layout = layout;
    this.#options = options;
    this.#noteOn = noteOn;
    const units = layout.top.flatMap(within);
    const used = new Set<Unit>();
    const use = (unit: Unit, from: readonly Unit[]): void => {
      used.add(unit);
      for (const group of groupsBetween(unit, from)) {
        used.add(group);
        this.#exports.set(group, (this.#exports.get(group) ?? new Set<Unit>()).add(unit));
      }
    };
    for (const unit of units) {
      for (const { from } of unit.after) use(from, unit.path);
      if (isMappedGroup(unit)) use(resultOf(unit), [...unit.path, unit]);
    }
    for (const { from, to } of layout.late) for (const end of [from, to]) use(end, []);
    for (const unit of units) {
      // What leaves a mapped group does so through a variable of its own.
      const isNeeded = used.has(unit) && (!isMappedGroup(unit) || layout.late.some(({ to }) => to === unit));
      if (isNeeded) this.#names.set(unit, names.take(unit.id, unit.group ? "Group" : "Task"));
    }
  }

  write(indent: string): string {
    const { top, late } = this.#layout;
    const outer = top.flatMap(within).filter((unit) => this.#isOuter(unit));
    this.hasOuterVariables = outer.length > 0;
    const variables = outer.map((unit) => `${indent}let ${this.#names.get(unit)}!: Upstream;`);
    const chains = late.map((link) => `${indent}d.chain(${this.#edge(link, [])}, ${this.#refer(link.to, [])});`);
    const parts = [variables.join("\n"), ...top.map((unit) => this.#unit(unit, indent)), chains.join("\n")];
    return spaced(parts.filter(Boolean));
  }

  #unit(unit: Unit, indent: string): string {
    const { task, group, path } = unit;
    const name = this.#names.get(unit);
    const method = group ? (task ? "mapGroup" : "group") : task?.map ? "map" : "task";
    const holder = name === undefined ? "" : `${this.#isOuter(unit) ? "" : "const "}${name} = `;
    const call = `${holder}${builderName(path.length)}.${method}(${quoted(ownId(unit))}`;
    const edges = unit.after.map((link) => new Code(this.#edge(link, path)));
    const after = edges.length > 0 ? edges : undefined;
    const written = (options: object, rest: string): string =>
      fieldsOf(options).length > 0 ? statement(indent, `${call}, `, options, rest) : indent + call + rest;

    if (group) {
      const { displayName, docs } = group;
      const options = {
        after,
        over: task && ELEMENTS,
        prefixIds: prefixesIds(unit) ? undefined : false,
        displayName,
        docs,
      };
      if (unit.children.length === 0) return written(options, ", () => {});");
      const builder = builderName(path.length + 1);
      return `${written(options, `, (${builder}) => {`)}\n${this.#inside(unit, indent + INDENT)}\n${indent}});`;
    }
    if (!task) return "";
    const options = { after, ...this.#options.of(task) };
    if (!isInPython(task)) return written(options, ");");
    const map = task.map && { over: ELEMENTS, concurrency: task.map.concurrency, operator: new Code("pythonTask") };
    return `${indent}${comment(this.#noteOn(task))}\n${written({ ...options, ...map }, map ? ");" : ", pythonTask());")}`;
  }

  #inside(group: Unit, indent: string): string {
    const inside = [...group.path, group];
    const parts = group.children.map((child) => this.#unit(child, indent));
    const exported = [...(this.#exports.get(group) ?? [])].filter((unit) => !this.#isOuter(unit));
    const fields = exported.map((unit) => [this.#names.get(unit), new Code(this.#refer(unit, inside))]);
    if (isMappedGroup(group)) parts.push(`${indent}return ${this.#refer(resultOf(group), inside)};`);
    else if (fields.length > 0) parts.push(statement(indent, "return ", Object.fromEntries(fields), ";"));
    return spaced(parts);
  }

  /** A mapped group returns only its result, so what else is used outside it is kept in a variable outside it. */
  #isOuter(unit: Unit): boolean {
    return unit.path.some((group) => isMappedGroup(group) && this.#exports.get(group)?.has(unit));
  }

  #edge({ from, label }: Link, place: readonly Unit[]): string {
    return this.#refer(from, place) + (label === undefined ? "" : `.label(${quoted(label)})`);
  }

  #refer(unit: Unit, place: readonly Unit[]): string {
    const [group] = this.#isOuter(unit) ? [] : groupsBetween(unit, place);
    return `${group ? `${this.#names.get(group)}.result.` : ""}${this.#names.get(unit)}`;
  }
}

export function isInPython({ work, map }: TaskSpec): boolean {
  return work.type === "code" || (work.type === "none" && map !== undefined);
}

/** With an empty line around each that has several lines. */
function spaced(statements: readonly string[]): string {
  const isLong = (index: number): boolean => statements[index]?.includes("\n") ?? false;
  return statements
    .map((text, index) => (index > 0 && (isLong(index) || isLong(index - 1)) ? `\n${text}` : text))
    .join("\n");
}

/** The groups that hold the unit and not that place, outermost first. */
function groupsBetween(unit: Unit, place: readonly Unit[]): Unit[] {
  return unit.path.filter((group) => !place.includes(group));
}

function isMappedGroup({ task, group }: Unit): boolean {
  return task !== undefined && group !== undefined;
}

function resultOf(group: Unit): Unit {
  return within(group).findLast(({ task }) => task) ?? group;
}

function prefixesIds({ id, children }: Unit): boolean {
  return children.every((child) => child.id.startsWith(`${id}.`));
}

function ownId({ id, path }: Unit): string {
  const parent = path.at(-1);
  return parent && prefixesIds(parent) ? id.slice(parent.id.length + 1) : id;
}

function builderName(depth: number): string {
  return ["d", "g"][depth] ?? `g${depth}`;
}
