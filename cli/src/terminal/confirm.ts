import { createInterface } from "node:readline";
import { Refusal } from "@zonda/core/errors";

/** Refuses with `otherwise`, such as "Nothing was cleared", unless the answer is "y" or "yes". Ctrl-C and Ctrl-D are a no. */
export async function confirm(question: string, otherwise: string): Promise<void> {
  if (!process.stdin.isTTY || !process.stderr.isTTY)
    throw new Refusal("INVALID", `${otherwise}: there is no terminal to ask at. Add --yes.`);
  const lines = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await new Promise<string>((resolve) => {
    lines.once("close", () => resolve("")).question(`${question} [y/N] `, resolve);
  }).finally(() => lines.close());
  if (!/^y(es)?$/i.test(answer.trim())) throw new Refusal("INVALID", `${otherwise}.`);
}
