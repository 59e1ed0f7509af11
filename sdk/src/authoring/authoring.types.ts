// What must compile, and what must not. tsc checks this file; nothing runs it.
import { expectTypeOf } from "vitest";
import { z } from "zod";
import { type Builder, type Dag, dag, type RefTo, type Task, type WithParams } from "zonda";
import { testDag } from "../testing/test-dag.ts";

// @ts-expect-error a helper, not a public name
export type { Resolved } from "zonda";

const params = z.object({ region: z.enum(["eu", "us"]).default("eu") });

const orders = dag(
  "orders",
  { timezone: "Europe/Zurich", params, defaults: { retries: 2, retryDelay: "30s" } },
  (d) => {
    const extract = d.task("extract", async ({ params }) => [{ id: 1, region: params.region, price: 301.27 }]);
    const transform = d.task("transform", { input: { rows: extract.output } }, ({ input }) => ({
      total: input.rows.reduce((sum, row) => sum + row.price, 0),
    }));
    expectTypeOf(extract).toEqualTypeOf<Task<{ id: number; region: "eu" | "us"; price: number }[]>>();
    d.task(
      "load",
      { input: { total: transform.output.total, region: d.params.region, day: d.run.ds } },
      ({ input }) => {
        expectTypeOf(input).toEqualTypeOf<{ total: number; region: "eu" | "us"; day: string }>();
      },
    );
    d.task(
      "first",
      { input: { price: extract.output[0].price, count: extract.output.length, at: d.run.logicalDate } },
      ({ input }) => {
        expectTypeOf(input).toEqualTypeOf<{ price: number | undefined; count: number; at: Date }>();
      },
    );

    // @ts-expect-error transform returns no such field
    transform.output.totl;
    // @ts-expect-error total is a number
    d.task("bad", { input: { total: transform.output.total } }, ({ input }) => input.total.toUpperCase());
    // @ts-expect-error under all_done the upstream may have failed
    d.task("tidy", { input: { t: transform.output.total }, triggerRule: "all_done" }, ({ input }) => input.t.toFixed());
    // @ts-expect-error no such param
    d.params.table;
    // @ts-expect-error a Ref has no value yet, and so no methods
    extract.output.map((row) => row);
  },
);

dag("mistakes", {}, (d) => {
  const n = d.task("n", () => 1);
  // @ts-expect-error a bare Ref may be missing
  d.task("a", { input: n.output, triggerRule: "all_done" }, ({ input }) => input.toFixed());
  // @ts-expect-error so may a nested one
  d.task("b", { input: { l: [n.output] }, triggerRule: "all_done" }, ({ input }) => input.l?.map((x) => x.toFixed()));
  // @ts-expect-error neither options nor a body
  d.task("c", { kind: "anything" });
  // @ts-expect-error it was given no input
  d.task("d", ({ input }) => input.rows);
  // @ts-expect-error no such rule
  d.task("e", { triggerRule: "all_succes" });
  // @ts-expect-error no such unit
  d.task("f", { timeout: "5 minutes" });
  // @ts-expect-error a Ref belongs in input
  d.task("g", { after: [n.output] });
  // @ts-expect-error an id is no task
  d.chain(n, "a");

  d.task("narrowed", { input: n.output, triggerRule: "all_done" }, ({ input, fail }) => {
    // oxlint-disable-next-line typescript/only-throw-error -- `fail` never returns.
    if (input === undefined) throw fail("missing");
    expectTypeOf(input).toEqualTypeOf<number>();
  });
  expectTypeOf(d.task("empty", { after: [n.label("then")] })).toEqualTypeOf<Task<void>>();

  const doubling = <P>(g: Builder<P>, value: RefTo<number>) =>
    g.task("double", { input: value }, ({ input }) => input * 2);
  const group = d.group("g", (g) => doubling(g, n.output));
  expectTypeOf(group.result).toEqualTypeOf<Task<number>>();
  d.chain(n, [group, group.label("twice")]);
  // @ts-expect-error forgot .output
  doubling(d, n);
  // @ts-expect-error a string is no number
  doubling(d, d.run.ds);
});

// @ts-expect-error an async builder
dag("late", {}, async (d) => void d.task("late"));
// @ts-expect-error no such option
dag("typo", { timeZone: "UTC" }, () => {});

expectTypeOf(orders).toEqualTypeOf<Dag<{ region?: "eu" | "us" | undefined }, undefined, {}>>();
testDag(orders, { params: { region: "us" }, stub: { load: ({ input }) => input.total } });
// @ts-expect-error no such region
testDag(orders, { params: { region: "asia" } });

declare function trigger<P>(target: Dag<P>, ...options: WithParams<P, { params?: NoInfer<P> }>): void;
trigger(orders);
// @ts-expect-error required params
trigger(dag("needs", { params: z.object({ table: z.string() }) }, () => {}));
