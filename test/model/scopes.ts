import type { Manifest, TaskSpec } from "@zonda/core/dags";

export interface Scope {
  setup: TaskSpec;
  teardown: TaskSpec;
  /** The tasks that begin after the setup's end, and end before the beginning of its teardown or the end of an inner one. */
  between: Set<string>;
  /** With the mapped groups that hold any of those. */
  awaited: Set<string>;
}

/** Worked out from which beginnings and ends come before which. */
export function scopesOf({ tasks }: Manifest): Scope[] {
  const order = tasks.flatMap(({ id, upstream, mappedBy }) => [
    [`begin ${id}`, `end ${id}`],
    ...upstream.map(({ from }) => [`end ${from}`, `begin ${id}`]),
    ...(mappedBy === undefined
      ? []
      : [
          [`begin ${mappedBy}`, `begin ${id}`],
          [`end ${id}`, `end ${mappedBy}`],
        ]),
  ]);
  /** With what the scopes so far make their teardowns wait for. */
  const waits = [...order];
  const precedes = (first: string | undefined, last: string, pairs = order): boolean =>
    first === last || pairs.some(([from, to]) => from === first && precedes(to, last, pairs));

  return tasks.flatMap((teardown) => {
    const setup = tasks.find(({ id }) => id === teardown.teardownOf);
    if (!setup) return [];
    const inner: string[] = [];
    const isAbove = (id: string): boolean =>
      inner.includes(id) || [teardown.id, ...inner].some((last) => precedes(`end ${id}`, `begin ${last}`));
    const following = (side: string): Set<string> =>
      new Set(
        tasks
          .map(({ id }) => id)
          .filter((id) => id !== setup.id && isAbove(id) && precedes(`end ${setup.id}`, `${side} ${id}`)),
      );
    const isInner = ({ id, teardownOf }: TaskSpec): boolean =>
      teardownOf !== undefined &&
      following("end").has(teardownOf) &&
      !isAbove(id) &&
      !precedes(`end ${teardown.id}`, `begin ${id}`, waits);
    for (let next = tasks.find(isInner); next; next = tasks.find(isInner)) inner.push(next.id);
    waits.push(...inner.map((id) => [`end ${id}`, `begin ${teardown.id}`]));
    return { setup, teardown, between: following("begin"), awaited: following("end") };
  });
}
