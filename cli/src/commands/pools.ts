import { connect } from "../remote/server.ts";
import { printJson, stdout } from "../terminal/screen.ts";
import { table } from "../terminal/table.ts";
import { count, inline, paint } from "../terminal/text.ts";
import type { JsonOption } from "../usage/options.ts";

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
