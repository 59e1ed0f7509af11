import { type Manifest, MANIFEST_FORMAT, type TaskSpec, TRIGGER_RULES } from "@zonda/core/dags";
import fc from "fast-check";

export const POOL = { name: "pool", size: 3 };

const sometimes = <T>(value: fc.Arbitrary<T>): fc.Arbitrary<T | undefined> =>
  fc.oneof({ weight: 3, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary: value });
const few = fc.integer({ min: 1, max: 2 });

const draftTask = fc.record({
  shape: fc.constantFrom("code", "code", "code", "empty", "map", "group"),
  edges: fc.array(fc.record({ pick: fc.nat(), when: sometimes(fc.constantFrom("x", "y")) }), { maxLength: 3 }),
  triggerRule: fc.oneof(fc.constant("all_success" as const), fc.constantFrom(...TRIGGER_RULES)),
  retries: fc.nat(1),
  priority: fc.nat(2),
  allowFailure: sometimes(fc.constant(true)),
  slots: sometimes(few),
  maxActive: sometimes(few),
  concurrency: sometimes(few),
  setup: sometimes(fc.nat()),
  afterTeardown: fc.option(fc.nat(), { freq: 2, nil: undefined }),
});
type DraftTask = typeof draftTask extends fc.Arbitrary<infer T> ? T : never;

/** Small DAGs that use every feature which bears on a task's state. */
export const randomManifest: fc.Arbitrary<Manifest> = fc
  .record({
    drafts: fc.array(fc.tuple(draftTask, fc.array(draftTask, { minLength: 1, maxLength: 3 })), {
      minLength: 1,
      maxLength: 6,
    }),
    maxActiveTasks: fc.integer({ min: 1, max: 5 }),
  })
  .map(({ drafts, maxActiveTasks }) => {
    const tasks: TaskSpec[] = [];
    for (const [index, [draft, members]] of drafts.entries()) {
      const id = `t${index}`;
      const outside = tasks.filter(({ mappedBy, teardownOf }) => mappedBy === undefined && teardownOf === undefined);
      tasks.push(
        asTeardown(
          toSpec(id, draft, outside),
          draft,
          tasks.filter(({ mappedBy }) => !mappedBy),
        ),
      );
      if (draft.shape !== "group") continue;
      const inside: TaskSpec[] = [];
      for (const member of members) {
        const shape = member.shape === "empty" ? "empty" : "code";
        const earlier = inside.filter(({ teardownOf }) => teardownOf === undefined);
        const spec = toSpec(`${id}.m${inside.length}`, { ...member, shape }, [...earlier, ...earlier, ...outside]);
        inside.push({ ...asTeardown(spec, member, inside), mappedBy: id });
      }
      tasks.push(...inside);
    }
    const limits = { maxActiveRuns: 16, maxActiveTasks };
    return {
      format: MANIFEST_FORMAT,
      dagId: "random",
      tags: [],
      timezone: "UTC",
      queue: "default",
      ...limits,
      tasks,
      groups: [],
    };
  });

/** The same, with a teardown of the first task after the last, so that most of its tasks stand between the two. */
export const randomManifestWithTeardown: fc.Arbitrary<Manifest> = randomManifest.map((manifest) => {
  const outside = manifest.tasks.filter(
    ({ mappedBy, teardownOf }) => mappedBy === undefined && teardownOf === undefined,
  );
  const upstream = outside
    .filter((_, index) => index === 0 || index === outside.length - 1)
    .map(({ id }) => ({ from: id }));
  const policy = { retries: 1, retryDelayMs: 3_600_000, queue: "default", priority: 0, isolation: "reuse" } as const;
  const teardown: TaskSpec = {
    id: "last",
    kind: "code",
    work: { type: "code" },
    triggerRule: "all_success",
    teardownOf: "t0",
    upstream,
    ...policy,
  };
  return { ...manifest, tasks: [...manifest.tasks, teardown] };
});

/** The same, with teardowns of other tasks too, some of which follow another teardown. */
export const randomManifestWithNestedTeardowns: fc.Arbitrary<Manifest> = fc
  .tuple(randomManifestWithTeardown, fc.array(draftTask, { minLength: 1, maxLength: 3 }), fc.nat())
  .map(([manifest, drafts, pick]) => {
    const tasks = [...manifest.tasks];
    for (const [index, given] of drafts.entries()) {
      const draft = {
        ...given,
        shape: given.shape === "map" ? "map" : "code",
        setup: given.setup ?? pick + index,
      } as const;
      const outside = tasks.filter(({ mappedBy }) => !mappedBy);
      const spec = toSpec(
        `inner${index}`,
        draft,
        outside.filter(({ teardownOf }) => !teardownOf),
      );
      tasks.push(asTeardown(spec, draft, outside));
    }
    return { ...manifest, tasks };
  });

function asTeardown(spec: TaskSpec, { setup: pick, afterTeardown, shape }: DraftTask, earlier: TaskSpec[]): TaskSpec {
  const setups = earlier.filter(({ teardownOf }) => teardownOf === undefined);
  const setup = pick === undefined || shape === "group" ? undefined : setups[pick % setups.length];
  if (!setup) return spec;
  const others = spec.upstream.filter(({ from }) => from !== setup.id);
  const teardowns = earlier.filter(({ teardownOf }) => teardownOf !== undefined);
  const before = afterTeardown === undefined ? undefined : teardowns[afterTeardown % teardowns.length];
  const upstream = [{ from: setup.id }, ...others, ...(before ? [{ from: before.id }] : [])];
  return { ...spec, teardownOf: setup.id, upstream };
}

function toSpec(
  id: string,
  { shape, edges, slots, concurrency, setup: _, afterTeardown: __, ...policy }: DraftTask,
  earlier: TaskSpec[],
): TaskSpec {
  const upstream = new Map(
    edges.flatMap(({ pick, when }) => {
      const from = earlier[pick % earlier.length];
      const isBranch = when !== undefined && from?.work.type === "code" && !from.map;
      return from ? [[from.id, { from: from.id, when: isBranch ? [when] : undefined }] as const] : [];
    }),
  );
  return {
    id,
    kind: shape,
    work: shape === "group" ? { type: "group", result: `${id}.m0` } : { type: shape === "empty" ? "none" : "code" },
    upstream: [...upstream.values()],
    retryDelayMs: 3_600_000,
    queue: "default",
    isolation: "reuse",
    ...policy,
    ...(shape === "group" && { allowFailure: undefined, maxActive: undefined }),
    pool: slots === undefined || shape === "group" ? undefined : { name: POOL.name, slots },
    map: shape === "map" || shape === "group" ? { concurrency } : undefined,
  };
}
