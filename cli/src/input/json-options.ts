import { indent, printable } from "../terminal/text.ts";
import { UsageError } from "./usage-error.ts";

const CONTEXT = 30;

/** Reads the text of an option such as `--input`. */
export function parseJson(option: string, text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    throw new UsageError(`${option} is not JSON: ${error.message}\n${pointer(text.trim(), error)}${example(option)}`);
  }
}

export function parseParams(text = "{}"): object {
  const params = parseJson("--params", text);
  if (typeof params === "object" && params !== null && !Array.isArray(params)) return params;
  throw new UsageError(`--params is not a JSON object. ${example("--params")}`);
}

function example(option: string): string {
  // The command prompt knows no single quotes.
  if (process.platform === "win32")
    return `Write an object, with its quotes escaped: ${option} "{\\"region\\": \\"eu\\"}"`;
  return `Write an object, with double quotes inside single ones: ${option} '{"region": "eu"}'`;
}

/** V8 gives either a position or, in the message itself, the text around the fault. */
function pointer(text: string, { message }: SyntaxError): string {
  const position = Number(/ at position (\d+)/.exec(message)?.[1]);
  if (Number.isNaN(position)) return "";
  const part = (from: number, to: number): string => printable(text.slice(Math.max(0, from), to).replace(/\s/g, " "));
  const before = part(position - CONTEXT, position);
  return indent(`${before}${part(position, position + CONTEXT)}\n${" ".repeat(before.length)}^\n`);
}
