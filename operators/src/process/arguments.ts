import type { Context } from "@zonda/sdk";

/** Fails the task for what the types can't rule out, such as a Ref to an output that is missing. Both are by option. */
export function checkArguments(
  lists: Record<string, object>,
  records: Record<string, object>,
  fail: Context["fail"],
): void {
  for (const [name, list] of Object.entries(lists)) {
    if (!Array.isArray(list)) fail(`${name} must be a list, with one element for each argument.`);
  }
  for (const [name, values] of Object.entries({ ...lists, ...records })) {
    for (const [key, value] of Object.entries(values)) {
      if (value === undefined || typeof value === "object") fail(`${name}[${key}] must be a string or a number.`);
    }
  }
}
