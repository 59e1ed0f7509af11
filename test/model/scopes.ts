import type { Manifest, TaskSpec } from "@zonda/core/dags/manifest";

export interface Scope {
  setup: TaskSpec;
  teardown: TaskSpec;
  /** The tasks that begin after the setup's end, and end before the teardown's beginning. */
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
  const precedes = (first: string | undefined, last: string): boolean =>
    first === last || order.some(([from, to]) => from === first && precedes(to, last));

  return tasks.flatMap((teardown) => {
    const setup = tasks.find(({ id }) => id === teardown.teardownOf);
    if (!setup) return [];
    const above = tasks
      .map(({ id }) => id)
      .filter((id) => id !== setup.id && precedes(`end ${id}`, `begin ${teardown.id}`));
    const following = (side: string): Set<string> =>
      new Set(above.filter((id) => precedes(`end ${setup.id}`, `${side} ${id}`)));
    return { setup, teardown, between: following("begin"), awaited: following("end") };
  });
}
