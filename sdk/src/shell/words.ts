import type { CommandArgument } from "unbash";
import type { CodeTaker } from "./code-takers.ts";
import { MARK } from "./syntax-bans.ts";

/** The index of the first operand that is not one of the `leading` ones. */
export function operandAt(
  { dataOption, operand }: CodeTaker,
  args: readonly CommandArgument[],
  leading: number,
): number {
  let skipped = 0;
  let isValue = false;
  const index = args.findIndex((word) => {
    const wasValue = isValue;
    isValue = false;
    if (wasValue || (operand === "command" && isAssignment(word))) return false;
    if (!/^(-.|\+[a-z])/is.test(textOf(word))) return skipped++ === leading;
    isValue = isWhole(word) && dataOption?.test(textOf(word)) === true;
    return false;
  });
  return index < 0 ? args.length : index;
}

/** With its quotes removed. */
export function textOf(word: CommandArgument): string {
  return word.type === "Word" ? word.value : word.text;
}

export function isAssignment(word: CommandArgument): boolean {
  return /^\w+\+?=/.test(textOf(word));
}

/** Of an option whose value is in the same word, as in `--user=…` or `-u…`, or else all of it. */
export function optionName(word: CommandArgument): string {
  const text = textOf(word);
  if (isWhole(word)) return text;
  return text.startsWith("--") ? (text.split(/[=\uE000]/, 1)[0] ?? "") : text.slice(0, 2);
}

export function isWhole(word: CommandArgument): boolean {
  return /^-[\w-]+$/.test(textOf(word));
}

/** Whether it is known only when the script runs. */
export function isComputed(text: string): boolean {
  return /[$`]/.test(text) || text.includes(MARK);
}

/** Without the commands inside it, which are looked at by themselves. */
export function ownText(word: CommandArgument): string {
  return textOf(word).replace(/[$<]\(.*\)/s, "");
}
