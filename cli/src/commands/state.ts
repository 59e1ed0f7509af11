import { toJson } from "@zonda/core/values";
import { connect } from "../remote/server.ts";
import { preview } from "../runs/task-table.ts";
import { confirm } from "../terminal/confirm.ts";
import { printJson, stdout } from "../terminal/screen.ts";
import { table } from "../terminal/table.ts";
import { count, inline, paint } from "../terminal/text.ts";
import type { JsonOption } from "../usage/options.ts";

export interface StateOptions extends JsonOption {
  key?: string;
}

export interface ResetOptions extends StateOptions {
  allKeys?: boolean;
  yes?: boolean;
}

export async function listState(dagId: string, name: string | undefined, { json, key }: StateOptions): Promise<void> {
  const entries = await connect().state.list(dagId, { key, name });
  if (json) return printJson(entries.map((entry) => ({ ...entry, value: toJson(entry.value) })));
  if (entries.length === 0)
    return stdout.print("Nothing is set. A task keeps a value with ctx.state.set(name, value).");
  const firstColumn = entries.some((entry) => entry.key !== null) ? 0 : 1;
  const [head, ...rows] = [
    ["KEY", "NAME", "VALUE", "SET BY"],
    ...entries.map((entry) => [
      inline(entry.key ?? ""),
      paint("bold", inline(entry.name)),
      preview(entry.value),
      inline(`${entry.taskId} in ${entry.runId}`),
    ]),
  ].map((row) => row.slice(firstColumn));
  stdout.print(table(rows, { head, width: stdout.width }));
}

export async function resetState(dagId: string, name: string | undefined, options: ResetOptions): Promise<void> {
  const { json, key, allKeys, yes } = options;
  const whose = allKeys ? ", for every key" : key === undefined ? "" : `, for the key ${key}`;
  const what = inline(`${name === undefined ? "all the state" : `the state "${name}"`} of ${dagId}${whose}`);
  if (!yes) await confirm(`Reset ${what}?`, "Nothing was reset");
  const reset = await connect().state.reset(dagId, { key, allKeys, name });
  if (json) return printJson({ reset });
  if (reset > 0) return stdout.print(`Reset ${what}: ${count(reset, "value")}.`);
  stdout.print(`Nothing was reset, since no such state is set. \`zonda state list ${inline(dagId)}\` shows what is.`);
}
