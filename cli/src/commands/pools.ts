import { UNLIMITED_SLOTS } from "@zonda/core/admission";
import { LIMITS } from "@zonda/core/limits";
import { STANDARD_INPUT } from "../input/given-text.ts";
import { importText, writePrivately } from "../remote/export-files.ts";
import { connect } from "../remote/server.ts";
import { printJson, stdout } from "../terminal/screen.ts";
import { table } from "../terminal/table.ts";
import { count, inline, paint } from "../terminal/text.ts";
import type { JsonOption } from "../usage/options.ts";
import type { ImportOptions } from "./secrets.ts";

export interface PoolOptions extends JsonOption {
  rate?: string;
  description?: string;
}

export async function listPools({ json }: JsonOption): Promise<void> {
  const pools = await connect().pools();
  if (json) return printJson(pools);
  if (pools.length === 0) return stdout.print("No pools yet. Make one with `zonda pools set <name> <slots>`.");
  const rows = pools.map(({ name, slots, used, rate, description }) => [
    paint("bold", inline(name)),
    count(slots),
    count(used),
    inline(rate ?? ""),
    inline(description ?? ""),
  ]);
  stdout.print(table(rows, { head: ["POOL", "SLOTS", "USED", "RATE", "DESCRIPTION"], width: stdout.width }));
}

export async function setPool(name: string, slots: number, { json, rate, description }: PoolOptions): Promise<void> {
  const pool = await connect().setPool(name, slots, { rate, description });
  if (json) return printJson(pool);
  const ofRate = pool.rate ? ` Its rate is ${inline(pool.rate)}.` : "";
  stdout.print(
    `The pool ${paint("bold", inline(name))} has ${count(slots, "slot")}, ${count(pool.used)} in use.${ofRate}`,
  );
}

export async function deletePool(name: string, { json }: JsonOption): Promise<void> {
  await connect().deletePool(name);
  if (json) return printJson({ name });
  stdout.print(`Deleted the pool ${paint("bold", inline(name))}.`);
}

export async function importPools(path: string, { json, overwrite }: ImportOptions): Promise<void> {
  const imported = await importText(path, (text) => connect().importPools(text, { overwrite }));
  if (json) return printJson(imported);
  const { added, replaced, unchanged, notes } = imported;
  stdout.print(
    `Added ${count(added.length, "pool")}, replaced ${count(replaced.length)}, and left ${count(unchanged.length)} unchanged.`,
  );
  for (const note of notes) stdout.print(paint("yellow", inline(note)));
}

/** In Airflow's layout, whose import needs a description and passes over a rate. */
export async function exportPools(path: string, { json }: JsonOption): Promise<void> {
  const pools = await connect().pools();
  const all = Object.fromEntries(
    pools.map(({ name, slots, description, rate }) => [
      name,
      {
        slots: slots === LIMITS.poolSlots ? UNLIMITED_SLOTS : slots,
        description: description ?? "",
        ...(rate && { rate }),
      },
    ]),
  );
  if (path === STANDARD_INPUT) return printJson(all);
  await writePrivately(path, `${JSON.stringify(all, null, 2)}\n`);
  if (json) return printJson({ file: path, exported: pools.length });
  stdout.print(`Wrote ${count(pools.length, "pool")} to ${inline(path)}.`);
}
