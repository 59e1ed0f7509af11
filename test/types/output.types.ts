// What must compile, and what must not. tsc checks this file; nothing runs it.
import { expectTypeOf } from "vitest";
import { z } from "zod";
import { type Builder, dag, optional, type OutputOf, shell, type Task, text, triggerDag } from "zonda";
import { createClient } from "zonda/client";
import { testDag } from "zonda/testing";

export const orders = dag("orders", { params: z.object({ region: z.enum(["eu", "us"]) }) }, (d) => {
  const extract = d.task("extract", () => [{ price: 2 }]);
  const doubled = d.map("double", { over: extract.output }, ({ item }) => item.price * 2);
  const load = d.task("load", () => ({ at: new Date() }));
  return { extract, doubled, at: optional(load.output.at), pair: [d.params.region, d.run.ds], kind: "report" };
});

interface Output {
  extract: { price: number }[];
  doubled: number[];
  at: Date | undefined;
  pair: ["eu" | "us", string];
  kind: "report";
}
expectTypeOf<OutputOf<typeof orders>>().toEqualTypeOf<Output>();

const one = dag("one", {}, (d) => d.task("n", () => 1));
expectTypeOf<OutputOf<typeof one>>().toEqualTypeOf<number>();
const many = dag("many", {}, (d) => ["a", "b"].map((id) => d.task(id, () => id)));
expectTypeOf<OutputOf<typeof many>>().toEqualTypeOf<string[]>();
const others = [
  dag("nothing", {}, () => {}),
  dag("number", {}, () => 1),
  dag("group", {}, (d) => d.group("g", (g) => g.task("t"))),
  dag("edge", {}, (d) => d.task("t").label("then")),
  dag("text", {}, (d) => ({ task: d.task("t"), day: text`on ${d.run.ds}` })),
];
expectTypeOf<OutputOf<(typeof others)[number]>>().toEqualTypeOf<undefined>();

const client = createClient();
const run = await client.trigger<typeof orders>("orders", { params: { region: "eu" } });
const { state, output } = await run.wait();
expectTypeOf(output).toEqualTypeOf<Output | undefined>();
if (state === "success") expectTypeOf(output).toEqualTypeOf<Output>();
expectTypeOf((await client.run<typeof one>("one", "id").result()).output).toEqualTypeOf<number | undefined>();
expectTypeOf((await (await client.trigger(one)).wait()).output).toEqualTypeOf<number | undefined>();
expectTypeOf((await (await client.trigger("any")).wait()).output).toBeUnknown();
// @ts-expect-error no such region
await client.trigger<typeof orders>("orders", { params: { region: "asia" } });
// @ts-expect-error required params
await client.trigger<typeof orders>("orders");

const tested = await testDag(orders, {
  stub: { extract: async () => [{ price: 3 }], doubled: ({ item }) => Number(item), load: () => "anything" },
});
expectTypeOf(tested.output).toEqualTypeOf<Output | undefined>();
expectTypeOf(tested.tasks.doubled.output).toEqualTypeOf<number[] | undefined>();
expectTypeOf(tested.tasks["load"]?.output).toBeUnknown();
// @ts-expect-error a price is a number
await testDag(orders, { stub: { extract: () => [{ price: "3" }] } });
// @ts-expect-error the stub of a map gives one element
await testDag(orders, { stub: { doubled: () => [1] } });

dag("parent", {}, (d) => {
  const child = d.task("child", triggerDag(orders, { params: { region: "eu" }, wait: true }));
  d.task("use", { input: child.output.output.doubled }, ({ input }) => {
    expectTypeOf(input).toEqualTypeOf<number[]>();
  });
  const byType = d.task("by_type", triggerDag<typeof one>("one", { wait: true }));
  expectTypeOf(byType).toEqualTypeOf<Task<{ runId: string; output: number }>>();
  // @ts-expect-error it does not wait
  d.task("started", triggerDag(one)).output.output;
  // @ts-expect-error required params
  triggerDag(orders, { wait: true });

  const files = d.task("files", () => [{ path: "a" }]);
  d.map("pack", { over: files.output, operator: (file) => shell`gzip ${file.path}` });
  // @ts-expect-error no such field
  d.map("typo", { over: files.output, operator: (file) => shell`gzip ${file.pth}` });
});

type Json = string | number | null | Json[] | { [key: string]: Json };
declare const json: Json;
declare const mayHaveStream: { size: number; body?: { read(): void } };

function helper<P, T>(d: Builder<P>, body: () => Promise<T>): Task<{ rows: T[] }> {
  d.task("as_is", body);
  return d.task("wrapped", { retries: 1 }, async () => ({ rows: [await body()] }));
}

dag("stored", {}, (d) => {
  helper(d, async () => 1);
  d.task("rich", () => ({ at: new Date(), ids: new Set([1n]), by: new Map([["a", [Buffer.from("")]]]) }));
  d.task("json", () => json);
  d.task("unknown", (): unknown => 1);
  d.task("any", () => JSON.parse("1"));
  d.task("never", ({ skip }) => skip());
  d.task("may_be_absent", () => mayHaveStream);
  // @ts-expect-error a function
  d.task("function", () => () => 1);
  // @ts-expect-error an instance with methods
  d.task("url", { retries: 1 }, async ({ ds }) => new URL(ds));
  // @ts-expect-error a promise that nobody awaited
  d.task("forgot", () => ({ rows: [Promise.resolve(1)] }));
  // @ts-expect-error in each element
  d.map("patterns", { over: ["a"] }, ({ item }) => new Map([[item, new RegExp(item)]]));
});
