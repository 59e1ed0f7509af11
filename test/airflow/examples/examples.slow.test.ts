// Airflow's own example DAGs, run on Airflow and on Zonda. See ../README.md.
import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { CHECKOUT } from "../../support/cli.ts";
import { type Recording, recordAirflow, recordZonda } from "./recordings.ts";
import { comparable } from "./varying.ts";

const REFUSED = {
  "core/example_asset_alias.py": "A schedule on the AssetAlias",
  "core/example_asset_alias_with_no_taskflow.py": "A schedule on the AssetAlias",
  "core/example_asset_partition.py": "Partition",
  "core/example_asset_with_watchers.py": "The AssetWatcher",
  "core/example_custom_weight.py": "The custom weight_rule",
};

/** Another example gives their asset's URI a second name, so Airflow turns their asset off. Zonda knows only the URI. */
const DIFFERENT = ["read_asset_event", "read_asset_event_from_classic"];

let airflow: Recording;
let zonda: Recording;
beforeAll(async () => {
  airflow = await recordAirflow();
  zonda = await recordZonda();
}, 3_600_000);

const dagsOf = (isWanted: (file: string, dagId: string) => boolean): string[] =>
  Object.entries(airflow.files).flatMap(([dagId, file]) => (isWanted(file, dagId) ? dagId : []));
const runOnBoth = (): string[] => dagsOf((file, dagId) => !(file in REFUSED) && dagId in airflow.runs);
const compared = (): string[] => runOnBoth().filter((dagId) => !DIFFERENT.includes(dagId));

test("Zonda loads the DAGs that Airflow loads, or names what it does not support", () => {
  const errors = Object.entries({ ...airflow.loadErrors, ...REFUSED });
  const named = errors.map(([file, text]) => [file, expect.stringContaining(text.replace(/^[\w.]+: /, ""))]);
  expect(zonda.loadErrors).toEqual(Object.fromEntries(named));
  expect(Object.keys(zonda.files)).toEqual(dagsOf((file) => !(file in REFUSED)));
});

test("each run and each task instance ends alike, with the same return value and XComs", () => {
  expect(Object.keys(zonda.runs)).toEqual(runOnBoth());
  for (const dagId of compared())
    expect.soft(comparable(dagId, zonda.runs[dagId]), dagId).toEqual(comparable(dagId, airflow.runs[dagId]));
});

test("the two that name an asset twice fail only on Airflow", () => {
  for (const dagId of DIFFERENT) {
    expect([airflow.runs[dagId], zonda.runs[dagId]]).toMatchObject([[{ state: "failed" }], [{ state: "success" }]]);
  }
});

test("the docs give these counts, and name each file that is not compared", () => {
  const docs = readFileSync(`${CHECKOUT}/docs/airflow-support.md`, "utf8").replaceAll(/\s+/g, " ");
  const runs = compared().flatMap((dagId) => airflow.runs[dagId]);
  const instances = runs.flatMap(({ tasks }) => Object.keys(tasks));
  expect(docs).toContain(`${airflow.examples.length} example files, with ${dagsOf(() => true).length} DAGs`);
  expect(docs).toContain(`${compared().length} DAGs, in ${runs.length} runs of ${instances.length} task instances`);
  const whole = new Set(compared().map((dagId) => airflow.files[dagId]));
  for (const file of airflow.examples) if (!whole.has(file)) expect(docs).toContain(`\`${file.split("/")[1]}\``);
});
