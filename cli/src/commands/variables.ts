import { argumentOrInput, STANDARD_INPUT } from "../given-text.ts";
import { connect } from "../remote/server.ts";
import { printJson, stderr, stdout } from "../terminal/screen.ts";
import { table } from "../terminal/table.ts";
import { inline, paint, printable, truncate } from "../terminal/text.ts";
import type { JsonOption } from "../usage/options.ts";

const WIDEST_VALUE = 50;

export interface VariableOptions extends JsonOption {
  description?: string;
}

export async function listVariables({ json }: JsonOption): Promise<void> {
  const variables = await connect().variables.list();
  if (json) return printJson(variables);
  if (variables.length === 0)
    return stdout.print("No Variables yet. Make one with `zonda variables set <key> <value>`.");
  const rows = variables.map(({ key, value, description }) => [
    paint("bold", inline(key)),
    truncate(inline(value.slice(0, 1_000)), WIDEST_VALUE),
    inline(description ?? ""),
  ]);
  stdout.print(table(rows, { head: ["KEY", "VALUE", "DESCRIPTION"], width: stdout.width }));
}

export async function getVariable(key: string, { json }: JsonOption): Promise<void> {
  const variable = await connect().variables.get(key);
  if (json) return printJson(variable);
  // A script gets it exactly.
  process.stdout.write(`${stdout.isTerminal ? printable(variable.value) : variable.value}\n`);
  if (variable.masked) stderr.print(paint("dim", "Secrets are masked. Only `zonda variables export` gives them back."));
}

export async function setVariable(key: string, value: string | undefined, options: VariableOptions): Promise<void> {
  const variable = await connect().variables.set(key, await argumentOrInput(value ?? STANDARD_INPUT), {
    description: options.description,
  });
  if (options.json) return printJson(variable);
  stdout.print(`Set the Variable ${paint("bold", inline(key))}.`);
}
