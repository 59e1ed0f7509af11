import { arch, availableParallelism, loadavg, platform } from "node:os";
import { LIMITS } from "@zonda/core/limits";
import { Command, Option } from "commander";
import { printJson, stderr, stdout } from "../cli/src/terminal/screen.ts";
import { count } from "../cli/src/terminal/text.ts";
import { jsonOption, wholeNumber } from "../cli/src/usage/options.ts";
import type { Samples } from "./figures.ts";
import { readAirflow } from "./peers/airflow.ts";
import { MEASURES, type Plan, USUAL_MEASURES } from "./plan.ts";
import { measurePython } from "./python.ts";
import { figureTable, type Result, summarize } from "./report.ts";
import { type Size, TITLES } from "./sizes.ts";
import { measureZonda } from "./zonda.ts";

interface Entrant {
  title: string;
  measure(plan: Plan): Promise<Samples>;
}

const zonda = (size: Size): Entrant => ({ title: TITLES[size], measure: (plan) => measureZonda(size, plan) });

/** In the order of measuring. DBOS is last and loaded late, since its async hooks slow the whole of this process. */
const ENTRANTS: Record<string, Entrant> = {
  embedded: zonda("embedded"),
  postgres: zonda("postgres"),
  redis: zonda("redis"),
  python: { title: "Python DAGs", measure: measurePython },
  bullmq: { title: "BullMQ flows", measure: async (plan) => (await import("./peers/bullmq.ts")).measureBullMq(plan) },
  dbos: { title: "DBOS", measure: async (plan) => (await import("./peers/dbos.ts")).measureDbos(plan) },
};

const command = new Command("npm run bench --")
  .description("Measures the built `zonda dev` at each of its sizes, and its peers. It needs Linux.")
  .addOption(new Option("--only <name...>", "sizes and peers (default: all)").choices(Object.keys(ENTRANTS)))
  .addOption(new Option("--measures <name...>", "what to measure").choices(MEASURES).default(USUAL_MEASURES))
  .option("--airflow <file>", "Airflow's figures, to compare with (docs/benchmark.md has the fields)")
  .option("--repeats <number>", "timed runs, after one to warm up", wholeNumber(1, 100), 3)
  .option("--hops <number>", "the length of the chain", wholeNumber(1, LIMITS.tasksPerDag), 200)
  .option("--width <number>", "the width of the fan-out", wholeNumber(1, LIMITS.tasksPerDag - 2), 2_000)
  .option("--idle-seconds <number>", "how long to watch it idle", wholeNumber(1, 3_600), 30)
  .option("--concurrency <number>", "Zonda's tasks at once; 32 is Airflow's parallelism", wholeNumber(1, 1_000), 32)
  .addOption(jsonOption())
  .parse();
const {
  only,
  airflow: file,
  json,
  ...plan
} = command.opts<Plan & { only?: string[]; airflow?: string; json?: boolean }>();
const airflow = file ? await readAirflow(file).catch((error: Error) => command.error(error.message)) : undefined;

const cores = count(availableParallelism(), "core");
const machine = `Node ${process.version}, ${platform()} ${arch()}, ${cores}, at a load of ${loadavg()[0]} beforehand`;

const results: Result[] = [];
for (const [name, entrant] of Object.entries(ENTRANTS)) {
  if (only && !only.includes(name)) continue;
  const { title } = entrant;
  stderr.print(`Measuring ${title}…`);
  try {
    results.push(summarize({ title, samples: await entrant.measure(plan) }, airflow?.samples));
  } catch (error) {
    console.error(`Leaving out ${title}.`, error);
    process.exitCode = 1;
  }
}

const baseline = airflow && summarize(airflow);
if (json) printJson({ machine, ...plan, results, airflow: baseline });
else {
  stdout.print(`\n${figureTable(results, baseline)}\n`);
  stdout.print(`Medians, with their ranges${airflow ? ", and how many times better than Airflow's each is" : ""}.`);
  const shapes = `The chain has ${count(plan.hops, "task")}, and the fan-out is 1 → ${count(plan.width)} → 1`;
  stdout.print(`${shapes}. Python DAGs have the sizes of their files in bench/python/.`);
  stdout.print(`${machine}.`);
}
