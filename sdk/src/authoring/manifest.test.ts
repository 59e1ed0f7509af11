import { MANIFEST_FORMAT } from "@zonda/core/dags";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { narrowIndexes } from "../../../scripts/build/room-indexes.ts";
import { locate, sourceLine } from "../fixtures/locate.ts";
import { type Builder, dag } from "../index.ts";
import { exportedDags } from "./exported-dags.ts";
import { manifestOf } from "./manifest.ts";

/** Each edge as "from>to", with its label if it has one. */
function edgesOf(build: (d: Builder<{}>) => void) {
  return manifestOf(dag("d", {}, build))
    .tasks.flatMap(({ id, upstream }) => upstream.map(({ from, label }) => `${from}>${id}${label ? `:${label}` : ""}`))
    .sort();
}

describe("a manifest", () => {
  test("has the defaults", () => {
    expect(manifestOf(dag("plain", {}, (d) => void d.task("a", () => 1)))).toEqual({
      format: MANIFEST_FORMAT,
      dagId: "plain",
      tags: [],
      timezone: "UTC",
      maxActiveRuns: 16,
      maxActiveTasks: 16,
      queue: "default",
      groups: [],
      tasks: [
        {
          id: "a",
          kind: "code",
          work: { type: "code" },
          upstream: [],
          triggerRule: "all_success",
          retries: 0,
          retryDelayMs: 30_000,
          queue: "default",
          priority: 0,
          isolation: "reuse",
        },
      ],
    });
  });

  test("takes a task's policy from its options, and then from the DAG's defaults", () => {
    const defaults = { retries: 2, retryDelay: "1m", queue: "etl", timeout: "1h" } as const;
    const options = {
      description: "Nightly",
      tags: ["a", "a", "b"],
      timezone: "Asia/Tokyo",
      maxActiveRuns: 1,
      maxActiveTasks: 2,
      defaults,
    };
    const orders = dag("orders", options, (d) => {
      d.task("a", {
        retries: 0,
        timeout: undefined,
        backoff: { factor: 2, max: "1h" },
        priority: -5,
        isolation: "fresh",
        description: "A\0",
      });
    });
    expect(manifestOf(orders)).toMatchObject({
      description: "Nightly",
      tags: ["a", "b"],
      timezone: "Asia/Tokyo",
      maxActiveRuns: 1,
      maxActiveTasks: 2,
      queue: "etl",
      tasks: [
        {
          kind: "empty",
          work: { type: "none" },
          description: "A\uFFFD",
          retries: 0,
          retryDelayMs: 60_000,
          timeoutMs: 3_600_000,
          backoff: { factor: 2, maxMs: 3_600_000 },
          queue: "etl",
          priority: -5,
          isolation: "fresh",
        },
      ],
    });
  });

  test("places the DAG, each group and each task in the user's file", () => {
    const placed = dag("placed", {}, (d) => {
      d.group("outer", (outer) => {
        outer.group("inner", (inner) => {
          inner.task("a");
        });
      });
    });
    const { source, groups, tasks } = manifestOf(placed, locate);
    expect(sourceLine(source)).toContain('dag("placed"');
    expect(groups.map(({ id, parent, source }) => [id, parent, sourceLine(source)])).toEqual([
      ["outer", undefined, expect.stringContaining('d.group("outer"')],
      ["outer.inner", "outer", expect.stringContaining('outer.group("inner"')],
    ]);
    expect(tasks.map(({ id, group, source }) => [id, group, sourceLine(source)])).toEqual([
      ["outer.inner.a", "outer.inner", 'inner.task("a");'],
    ]);
  });

  test("lists each task after its upstream tasks, and otherwise as written", () => {
    const reversed = dag("d", {}, (d) => {
      const [, b, c] = ["a", "b", "c", "d"].map((id) => d.task(id));
      d.chain(c, b);
    });
    expect(manifestOf(reversed).tasks.map(({ id }) => id)).toEqual(["a", "c", "b", "d"]);
  });

  test("describes what the params accept, and leaves open what JSON cannot say", () => {
    const params = z.object({
      table: z.string().transform((name) => name.length),
      limit: z.number().default(5),
      since: z.date().optional(),
    });
    const jsonSchema = manifestOf(dag("d", { params }, () => {})).params?.jsonSchema;
    expect(jsonSchema?.required).toEqual(["table"]);
    expect(jsonSchema?.properties).toEqual({
      table: { type: "string" },
      limit: { type: "number", default: 5 },
      since: {},
    });
  });

  test("has params with no JSON Schema if the library offers none", () => {
    const params = { "~standard": { version: 1, vendor: "own", validate: (value: unknown) => ({ value }) } } as const;
    expect(manifestOf(dag("d", { params }, () => {})).params).toEqual({});
  });
});

describe("edges", () => {
  test("come from input and after, once for each pair", () => {
    const edges = edgesOf((d) => {
      const [a, b] = [d.task("a", () => ({ x: 1 })), d.task("b")];
      d.task("c", {
        input: { deep: [{ x: a.output.x }], all: a.output, run: d.run.ds },
        after: [a.label("rows"), b, b],
      });
    });
    expect(edges).toEqual(["a>c:rows", "b>c"]);
  });

  test("of a chain fan out, join pairwise, pass over an empty list and take the label of the task that they leave", () => {
    const edges = edgesOf((d) => {
      d.chain(d.task("a"), [d.task("b").label("left"), d.task("c")], [d.task("d"), d.task("e")], [], d.task("f"));
    });
    expect(edges).toEqual(["a>b", "a>c", "b>d:left", "c>e", "d>f", "e>f"]);
  });

  test("reach a group's first tasks and leave its last, whenever its inside is wired", () => {
    const edges = edgesOf((d) => {
      const outer = d.group("o", (o) => ({
        pair: o.group("p", (p) => p.chain(p.task("a"), p.task("b"))),
        last: o.task("c"),
        alone: o.task("d"),
      }));
      d.chain(d.task("start"), outer.label("done"), d.task("end"));
      d.chain(outer.result.pair, outer.result.last);
    });
    expect(edges).toEqual(["o.c>end:done", "o.d>end:done", "o.p.a>o.p.b", "o.p.b>o.c", "start>o.d", "start>o.p.a"]);
  });

  test("into a group reach a first task that also has an upstream outside it", () => {
    const edges = edgesOf((d) => {
      const a = d.task("a");
      d.chain(
        d.task("b"),
        d.group("g", (g) => g.task("x", { after: [a] })),
      );
    });
    expect(edges).toEqual(["a>g.x", "b>g.x"]);
  });

  test("pass through groups with no tasks", () => {
    expect(
      edgesOf((d) =>
        d.chain(
          d.task("a"),
          d.group("x", () => {}),
          d.group("y", () => {}),
          d.task("b"),
        ),
      ),
    ).toEqual(["a>b"]);
  });
});

describe("loading", () => {
  test("finds each exported DAG once, and builds only the one that is asked for", () => {
    const builds = [vi.fn(), vi.fn(), vi.fn()];
    const [a, b, c] = builds.map((build, index) => dag(`d${index}`, {}, build));
    const found = exportedDags({ default: a, a, list: [b, [c], null], other: { id: "x" }, n: 1 });
    expect(found.map(({ id }) => id)).toEqual(["d0", "d1", "d2"]);
    manifestOf(b);
    manifestOf(b);
    expect(builds.map((build) => build.mock.calls.length)).toEqual([0, 1, 0]);
  });

  test("takes a DAG from another copy of the package", async () => {
    vi.resetModules();
    const other = await import("zonda");
    expect(other.dag).not.toBe(dag);
    const [found] = exportedDags({ made: other.dag("d", {}, (d) => d.task("b", { input: d.task("a").output })) });
    expect(manifestOf(found).tasks[1]?.upstream).toEqual([{ from: "a" }]);
  });

  test("builds a chain of 10,000 tasks, written last to first", () => {
    const long = dag("d", {}, (d) =>
      d.chain(...Array.from({ length: 10_000 }, (_, index) => d.task(`t${index}`)).reverse()),
    );
    const { tasks } = manifestOf(long);
    expect([tasks.length, tasks[0]?.id, tasks.at(-1)?.id]).toEqual([10_000, "t9999", "t0"]);
  });

  test.each(["../index.ts", "../../../cli/src/runner-main.ts"])(
    "%s takes in nothing heavy until it must",
    async (file) => {
      const entryPoints = [fileURLToPath(new URL(file, import.meta.url))];
      const options = { bundle: true, write: false, metafile: true, platform: "node", format: "esm" } as const;
      const { metafile } = await build({ entryPoints, plugins: [narrowIndexes], ...options });
      const loaded = new Set(Object.values(metafile.outputs).map(({ entryPoint }) => entryPoint));
      for (const path of loaded) {
        for (const each of metafile.inputs[path]?.imports ?? [])
          if (each.kind !== "dynamic-import") loaded.add(each.path);
      }
      expect([...loaded]).toContainEqual(expect.stringContaining("dag.ts"));
      expect([...loaded].filter((path) => /luxon|cron|tinyglobby|zod|planner/.test(path))).toEqual([]);
    },
  );
});
