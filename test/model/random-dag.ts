import { MANIFEST_FORMAT, type Manifest, type TaskSpec } from "@zonda/core/manifest";
import { TRIGGER_RULES } from "@zonda/core/trigger-rules";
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
});
type DraftTask = typeof draftTask extends fc.Arbitrary<infer T> ? T : never;

/** Small DAGs that use every feature which bears on a task's state. */
export const randomManifest: fc.Arbitrary<Manifest> = fc
  .record({
    drafts: fc.array(fc.tuple(draftTask, fc.array(draftTask, { minLength: 1, maxLength: 2 })), {
      minLength: 1,
      maxLength: 6,
    }),
    maxActiveTasks: fc.integer({ min: 1, max: 5 }),
  })
  .map(({ drafts, maxActiveTasks }) => {
    const tasks: TaskSpec[] = [];
    for (const [index, [draft, members]] of drafts.entries()) {
      const id = `t${index}`;
      const outside = tasks.filter(({ mappedBy }) => mappedBy === undefined);
      tasks.push(toSpec(id, draft, outside));
      if (draft.shape !== "group") continue;
      const inside: TaskSpec[] = [];
      for (const member of members) {
        const shape = member.shape === "empty" ? "empty" : "code";
        const spec = toSpec(`${id}.m${inside.length}`, { ...member, shape }, [...inside, ...inside, ...outside]);
        inside.push({ ...spec, mappedBy: id });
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

function toSpec(id: string, { shape, edges, slots, concurrency, ...policy }: DraftTask, earlier: TaskSpec[]): TaskSpec {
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
