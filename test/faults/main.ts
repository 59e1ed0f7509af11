import { parseArgs } from "node:util";
import { parseDuration } from "@zonda/core/time";
import { z } from "zod";
import { CHECKOUT } from "../support/cli.ts";
import { FAULTS } from "./kinds/index.ts";
import { PARTS } from "./load/index.ts";
import { describeVerdict } from "./report.ts";
import { runTrial } from "./trial.ts";

const text = { type: "string" } as const;
const flag = { type: "boolean" } as const;
const count = z.coerce.number().int().positive();
const duration = z.string().transform((given) => parseDuration(given));
const names = z.string().transform((given) => given.split(","));
const texts = "package seed faults overlap servers workers lease every only load postgres redis-nodes without".split(
  " ",
);
const { values } = parseArgs({
  options: {
    ...Object.fromEntries(texts.map((name) => [name, text])),
    redis: flag,
    hosts: flag,
    disks: flag,
  },
});
const given = z
  .object({
    package: z.string().default(CHECKOUT),
    seed: count.default(1),
    faults: count.default(30),
    overlap: count.default(3),
    servers: count.default(2),
    workers: count.default(3),
    redis: z.boolean().default(false),
    postgres: z.enum(["standby", "pooler"]).optional(),
    "redis-nodes": z.enum(["sentinel", "cluster"]).optional(),
    hosts: z.boolean().optional(),
    disks: z.boolean().optional(),
    load: names.pipe(z.array(z.enum(Object.keys(PARTS)))).optional(),
    lease: duration.default(20_000),
    every: duration.default(3_000),
    only: names.pipe(z.array(z.enum(FAULTS.map(({ name }) => name)))).optional(),
    without: z.enum(["fence", "sweep", "watchdog"]).optional(),
  })
  .refine(({ hosts, disks }) => !(hosts || disks) || process.getuid?.() === 0, "--hosts and --disks need root.")
  .refine(({ disks, postgres }) => !disks || postgres !== "standby", "A standby has no small disk. Leave out --disks.")
  .refine((all) => !all["redis-nodes"] || !(all.redis || all.hosts), "--redis-nodes goes without --redis and --hosts.")
  .safeParse(values);
if (!given.success) {
  console.error(z.prettifyError(given.error));
  process.exit(2);
}

const interruption = new AbortController();
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => interruption.abort());
// Each process, mount and freeze has a listener that undoes it at an exit.
process.setMaxListeners(0);

const { lease: leaseMs, every: everyMs, "redis-nodes": redisNodes, ...rest } = given.data;
const withinMs = Math.max(30_000, leaseMs * 1.5);
const options = { ...rest, redisNodes, leaseMs, everyMs, withinMs, signal: interruption.signal, say: console.log };
const verdict = await runTrial(options).catch((error: unknown) => {
  if (!interruption.signal.aborted) console.error(error);
  // A fault that was under way would keep this process going.
  process.exit(1);
});
console.log(`\n${[...describeVerdict(verdict, process.argv.slice(2))].join("\n")}`);
process.exitCode = Object.keys(verdict.broken).length > 0 ? 1 : 0;
