import { parseArgs } from "node:util";
import { parseDuration } from "@zonda/core/time";
import { z } from "zod";
import { CHECKOUT } from "../support/cli.ts";
import { CHECKS } from "./checks.ts";
import { FAULTS } from "./faults.ts";
import { inSeconds, runTrial } from "./trial.ts";

const text = { type: "string" } as const;
const count = z.coerce.number().int().positive();
const duration = z.string().transform((given) => parseDuration(given));
const names = z.string().transform((given) => given.split(","));
const { values } = parseArgs({
  options: {
    ...Object.fromEntries(
      ["package", "seed", "faults", "overlap", "servers", "workers", "lease", "every", "only", "without"].map(
        (name) => [name, text],
      ),
    ),
    redis: { type: "boolean" },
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
    lease: duration.default(20_000),
    every: duration.default(3_000),
    only: names.pipe(z.array(z.enum(FAULTS.map(({ name }) => name)))).optional(),
    without: z.enum(["fence", "sweep"]).optional(),
  })
  .safeParse(values);
if (!given.success) {
  console.error(z.prettifyError(given.error));
  process.exit(2);
}

// By exiting, so that what it started is ended too.
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));

const { lease: leaseMs, every: everyMs, ...rest } = given.data;
const withinMs = Math.max(30_000, leaseMs * 1.5);
const { rounds, runs, starts, broken, needlessLosses } = await runTrial({
  ...rest,
  leaseMs,
  everyMs,
  withinMs,
  say: console.log,
});

const times = rounds.map(({ recoveryMs }) => recoveryMs).toSorted((a, b) => a - b);
const faults = rounds.flatMap((round) => round.faults).length;
console.log(`\n${faults} faults in ${rounds.length} rounds, ${runs} runs, ${starts} starts of a body`);
console.log(`Recovery: median ${inSeconds(times[times.length >> 1])}, longest ${inSeconds(times.at(-1))}`);
for (const name of Object.keys(CHECKS)) {
  const breaches = broken[name] ?? [];
  console.log(breaches.length === 0 ? `ok      ${name}` : `BROKEN  ${name} (${breaches.length})`);
  for (const breach of breaches.slice(0, 5)) console.log(`          ${breach}`);
}
console.log(`Attempts lost though their worker was not harmed: ${needlessLosses.length}`);
for (const loss of needlessLosses.slice(0, 10)) console.log(`          ${loss}`);
process.exitCode = Object.keys(broken).length > 0 ? 1 : 0;
