import { connect } from "../remote/server.ts";
import { printJson, stdout } from "../terminal/screen.ts";
import { stateSymbol } from "../terminal/states.ts";
import { inline } from "../terminal/text.ts";
import type { JsonOption } from "../usage/options.ts";

export async function testAlert({ json }: JsonOption): Promise<void> {
  const { testAlert: test } = await connect().mutate({ testAlert: { ok: true, message: true } });
  if (json) printJson(test);
  else stdout.print(`${stateSymbol(test.ok ? "success" : "failed")} ${inline(test.message)}`);
  if (!test.ok) process.exitCode = 1;
}
