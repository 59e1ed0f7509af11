// What must compile, and what must not, of branches, maps, operators and waits. tsc checks this file; nothing runs it.
import { expectTypeOf } from "vitest";
import { z } from "zod";
import {
  type MappedTask,
  approval,
  asset,
  dag,
  defineOperator,
  isLatestRun,
  isWeekday,
  type Operator,
  optional,
  sensor,
  type Task,
  triggerDag,
  waitForFile,
  waitForTask,
  waitUntil,
} from "zonda";
import { testDag } from "../testing/test-dag.ts";

const orders = dag("orders", { params: z.object({ region: z.enum(["eu", "us"]).default("eu") }) }, () => {});
const needs = dag("needs", { params: z.object({ table: z.string() }) }, () => {});

const upload = defineOperator({
  kind: "upload",
  color: "#e8710a",
  run: async (args: { path: string; bucket: string }) => ({ url: `s3://${args.bucket}/${args.path}` }),
});

const job = defineOperator({
  kind: "job",
  start: async (args: { query: string }, { token }) => ({ id: token }),
  check: async (_, { handle }) => handle.id !== "" && { rows: 1 },
  cancel: (args, { handle, token }) => expectTypeOf([args.query, handle?.id ?? token]).toEqualTypeOf<string[]>(),
});
expectTypeOf(job({ query: "" }, { every: "1m" })).toEqualTypeOf<Operator<{ rows: number }>>();

const report = dag(
  "report",
  {
    schedule: "0 2 * * *",
    params: z.object({ table: z.string().default("orders") }),
    onFailure: ({ failed, taskId }) =>
      expectTypeOf([failed[0]?.error.message, taskId]).toEqualTypeOf<(string | undefined)[]>(),
    onSlaMiss: upload({ path: "late", bucket: "alerts" }),
  },
  (d) => {
    const ready = d.task("ready", waitForTask({ dag: orders, task: "load" }, { timeout: "6h" }));
    const drop = d.task(
      "drop",
      sensor({ every: "1m" }, ({ ds }) => ds > "2026" && { files: [`${ds}.csv`] }),
    );
    expectTypeOf(drop).toEqualTypeOf<Task<{ files: string[] }>>();
    const typed = d.task(
      "typed",
      { input: drop.output.files },
      sensor({}, ({ input, params }) => input.includes(params.table) && input),
    );
    expectTypeOf(typed).toEqualTypeOf<Task<string[]>>();

    const sizes = d.map(
      "size",
      { over: drop.output.files, after: [ready], label: (name) => name },
      ({ item }) => item.length,
    );
    expectTypeOf(sizes).toEqualTypeOf<MappedTask<number>>();
    const pick = d.task("pick", { input: { sizes: sizes.output } }, ({ input }): "small" | "large" =>
      input.sizes.length > 100 ? "large" : "small",
    );
    const small = d.task("small", { after: [pick.is("small")], pool: "spark", outlets: [asset("s3://small")] });
    // @ts-expect-error pick never returns this
    pick.is("medium");
    // @ts-expect-error a number is no list
    d.map("bad", { over: sizes.output.length }, () => {});

    const copies = d.mapGroup("copy", { over: drop.output.files }, (g, name) =>
      g.task("upload", upload({ path: name, bucket: g.params.table })),
    );
    expectTypeOf(copies).toEqualTypeOf<Task<{ url: string }[]>>();
    // @ts-expect-error a path is a string
    upload({ path: sizes.output, bucket: "b" });
    // @ts-expect-error forgot .output
    upload({ path: pick, bucket: "b" });
    // @ts-expect-error a mapped group returns a task
    d.mapGroup("none", { over: [1] }, () => {});

    const latest = d.task("latest", isLatestRun());
    const signOff = d.task("sign_off", approval({ prompt: d.run.ds, form: z.object({ note: z.string() }) }));
    expectTypeOf(signOff).toEqualTypeOf<Task<{ note: string }>>();
    const refresh = d.task("refresh", triggerDag(orders, { params: { region: "us" }, wait: true }));
    d.chain([small, copies], latest.is(true), signOff.label("approved"), refresh, d.task("end"));

    expectTypeOf(d.task("file", waitForFile(d.run.ds))).toEqualTypeOf<Task<string[]>>();
    d.task("time", { teardownOf: small }, waitUntil(d.run.interval.end));
    d.task("tidy", { teardownOf: drop, input: { all: drop.output.files, size: optional(pick.output) } }, ({ input }) =>
      expectTypeOf(input).toEqualTypeOf<{ all: string[]; size: "small" | "large" | undefined }>(),
    );
    // @ts-expect-error a path can't be missing
    upload({ path: optional(pick.output), bucket: "b" });
    triggerDag(needs, { params: { table: d.params.table } });
    triggerDag(d.params.table);
    // @ts-expect-error required params
    triggerDag(needs);
    // @ts-expect-error no such region
    triggerDag(orders, { params: { region: "asia" } });
    d.task("awaits", async () => {
      // @ts-expect-error runs nothing
      await upload({ path: "", bucket: "" }); // oxlint-disable-line typescript/await-thenable
    });
    // @ts-expect-error no such state
    waitForTask({ dag: needs, allowed: ["succes"] });
    // @ts-expect-error no such day
    isWeekday("monday");
    // @ts-expect-error no such unit
    waitUntil("5 minutes");
  },
);

// @ts-expect-error an asset is no string
dag("assets", { schedule: { assets: ["s3://small"] } }, () => {});

testDag(report, { stub: { size: ({ item }) => item.length } });

const keyParams = z.object({ customerId: z.string(), shard: z.number().default(1), since: z.date() });
dag("keyed", { params: keyParams, perKey: { by: "shard" } }, () => {});
// @ts-expect-error -- There is no such param.
dag("keyed", { params: keyParams, perKey: { by: "customer" } }, () => {});
// @ts-expect-error -- A Date is no key.
dag("keyed", { params: keyParams, perKey: { by: "since" } }, () => {});
