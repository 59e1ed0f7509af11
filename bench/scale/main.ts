import { Argument, Command } from "commander";
import { stderr, stdout } from "../../cli/src/terminal/screen.ts";
import { table } from "../../cli/src/terminal/table.ts";
import { count } from "../../cli/src/terminal/text.ts";
import { wholeNumber } from "../../cli/src/usage/options.ts";
import { API } from "./api/scenarios.ts";
import { DAGS } from "./dags/scenarios.ts";
import { RUNS } from "./runs/scenarios.ts";
import type { Reading } from "./scenario.ts";

const SCENARIOS = { ...DAGS, ...RUNS, ...API };

const command = new Command("npm run bench:scale --")
  .description("Measures each scenario at its full size and at a tenth of it, to show how cost grows.")
  .addArgument(new Argument("[scenario...]", "by default, all").choices(Object.keys(SCENARIOS)))
  .option("--divide-by <number>", "makes both sizes smaller", wholeNumber(1, 100), 1)
  .parse();
const { divideBy } = command.opts<{ divideBy: number }>();

for (const [name, scenario] of Object.entries(SCENARIOS)) {
  if (command.args.length > 0 && !command.args.includes(name)) continue;
  stderr.print(`Measuring ${name}…`);
  const full = Math.ceil(scenario.size / divideBy);
  const tenth = Math.ceil(full / 10);
  const [small, large] = [await scenario.measure(tenth), await scenario.measure(full)];
  const rows = large.map((reading, index) => [reading.what, show(small[index]), show(reading)]);
  stdout.print(`${table(rows, { head: [name, count(tenth), `${count(full)} ${scenario.counts}`] })}\n`);
}

function show(reading: Reading | undefined): string {
  return reading ? `${reading.value.toLocaleString("en", { maximumSignificantDigits: 3 })} ${reading.unit}` : "";
}
