import { arch, availableParallelism, platform } from "node:os";
import { printJson, stderr, stdout } from "@zonda/cli/terminal/screen";
import { table } from "@zonda/cli/terminal/table";
import { count } from "@zonda/cli/terminal/text";
import { jsonOption, wholeNumber } from "@zonda/cli/usage/options";
import { LIMITS } from "@zonda/core/limits";
import { Command, Option } from "commander";
import { type Figure, type Figures, measure, type Plan } from "./measure.ts";
import { SIZES, type Size, startServers, TITLES } from "./sizes.ts";

const { sizes, json, ...plan } = new Command("npm run bench --")
  .description(
    "Times a chain and a fan-out of no-op tasks on the built `zonda dev`, from the trigger to the run's end.",
  )
  .addOption(
    new Option("--sizes <size...>", "by default, all whose programs are installed").choices(Object.keys(SIZES)),
  )
  .option("--repeats <number>", "timed runs, after one to warm up", wholeNumber(1, 100), 3)
  .option("--hops <number>", "the length of the chain", wholeNumber(1, LIMITS.tasksPerDag), 200)
  .option("--width <number>", "the width of the fan-out", wholeNumber(1, LIMITS.tasksPerDag - 2), 2_000)
  .option("--concurrency <number>", "tasks at once (default: that of zonda dev)", wholeNumber(1, 1_000))
  .addOption(jsonOption())
  .parse()
  .opts<Plan & { sizes?: Size[]; json?: boolean }>();

const results: (Figures & { size: Size })[] = [];
for (const size of sizes ?? (["embedded", "postgres", "redis"] as const)) {
  await using servers = await startServers(size).catch((error: Error) => {
    if (sizes) throw error;
    stderr.print(`Leaving out ${TITLES[size]}. ${error.message}`);
    return undefined;
  });
  if (!servers) continue;
  stderr.print(`Measuring ${TITLES[size]}…`);
  results.push({ size, ...(await measure(servers.env, plan)) });
}

const machine = `Node ${process.version}, ${platform()} ${arch()}, ${count(availableParallelism(), "core")}`;
if (json) printJson({ machine, ...plan, results });
else {
  const head = ["", `Chain of ${count(plan.hops)}`, `Fan-out 1 → ${count(plan.width)} → 1`];
  const rows = results.map(({ size, msPerHop, tasksPerSecond }) => [
    TITLES[size],
    withRange(msPerHop, 1, "ms per hop"),
    withRange(tasksPerSecond, 0, "tasks per second"),
  ]);
  stdout.print(`\n${table(rows, { head })}\n\nThe median and range of ${count(plan.repeats, "run")}. ${machine}.`);
}

function withRange({ median, runs }: Figure, digits: number, unit: string): string {
  return `${median.toFixed(digits)} ${unit} (${Math.min(...runs).toFixed(digits)}–${Math.max(...runs).toFixed(digits)})`;
}
