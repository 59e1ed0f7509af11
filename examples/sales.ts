// Each night the shops drop one CSV file each into sales/inbox/<day>/, and then an empty _SUCCESS.
// One DAG waits for that and adds the files up. Another publishes the total, after a sign-off if it is unusual.
// README.md says how to try it.
import { mkdir, mkdtemp, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { parse } from "csv-parse/sync";
import { z } from "zod";
import { approval, asset, dag, type Notifier, waitForFile, waitForTask } from "zonda";

const USUAL_CENTS = 1_000_000;

const params = z.object({ folder: z.string().default("sales").describe("Where the data is, from this file's folder") });
const Sale = z.object({ sku: z.string(), cents: z.string().regex(z.regexes.integer).transform(Number) });

const alert: Notifier = ({ dagId, ds, failed }) => {
  console.error(`${dagId} needs attention for ${ds}.`, ...failed.map(({ error }) => error.message));
};

const nightly = { schedule: "@daily", timezone: "Europe/Zurich", params, onFailure: alert };

export const salesImport = dag("sales_import", { ...nightly, sla: "4h", onSlaMiss: alert }, (d) => {
  const paths = d.task("paths", ({ params, ds }) => pathsOf(params.folder, ds));
  const arrived = d.task("arrived", waitForFile(paths.output.marker, { timeout: "12h" }));
  const files = d.task("list", { input: paths.output.inbox, after: [arrived] }, async ({ input: inbox }) =>
    (await readdir(inbox)).filter((name) => name.endsWith(".csv")).map((name) => join(inbox, name)),
  );

  // One instance for each file, and each is retried by itself.
  const each = { over: files.output, label: (path: string) => basename(path), concurrency: 4, retries: 2 };
  const sums = d.map("add_up", each, async ({ item: path }) => {
    const rows = parse(await readFile(path), { columns: true, bom: true, trim: true, skip_empty_lines: true });
    const sales = z.array(Sale).parse(rows);
    return sum(sales.map(({ cents }) => cents));
  });

  const staging = d.task("make_staging", { input: paths.output.totals, after: [arrived] }, async ({ input }) => {
    await mkdir(input, { recursive: true });
    return mkdtemp(join(input, ".staging-"));
  });
  const load = d.task(
    "load",
    { input: { sums: sums.output, staging: staging.output, to: paths.output.total }, outlets: [asset("sales/totals")] },
    async ({ input: { sums, staging, to } }) => {
      await writeFile(join(staging, "total.json"), JSON.stringify({ shops: sums.length, cents: sum(sums) }));
      await rename(join(staging, "total.json"), to);
    },
  );
  d.task("drop_staging", { teardownOf: staging, after: [load], input: staging.output }, ({ input }) =>
    rm(input, { recursive: true }),
  );
});

export const salesReport = dag("sales_report", nightly, (d) => {
  const loaded = d.task("loaded", waitForTask({ dag: salesImport, task: "load", clearWithIt: true }));
  const total = d.task("total", { after: [loaded] }, async ({ params, ds }) => {
    const text = await readFile(pathsOf(params.folder, ds).total, "utf8");
    const { cents } = z.object({ cents: z.number() }).parse(JSON.parse(text));
    return { cents, line: `Sales on ${ds}: ${(cents / 100).toFixed(2)}` };
  });

  const size = d.task("size", { input: total.output.cents }, ({ input }): "usual" | "unusual" =>
    input > USUAL_CENTS ? "unusual" : "usual",
  );
  const signOff = d.task("sign_off", { after: [size.is("unusual")] }, approval({ prompt: total.output.line }));

  // Either edge clears it. "publish" can't have this rule itself, since its input is an edge that always succeeds.
  const cleared = d.task("cleared", { after: [size.is("usual"), signOff], triggerRule: "one_success" });
  d.task("publish", { input: total.output.line, after: [cleared] }, ({ input }) => console.log(input));
});

function pathsOf(folder: string, day: string) {
  const root = resolve(import.meta.dirname, folder);
  const [inbox, totals] = [join(root, "inbox", day), join(root, "totals")];
  const marker = join(inbox, "_SUCCESS");
  return { inbox, marker, totals, total: join(totals, `${day}.json`) };
}

function sum(numbers: number[]) {
  return numbers.reduce((total, each) => total + each, 0);
}
