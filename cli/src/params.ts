import { indent, printable } from "./terminal/text.ts";
import { WrongCall } from "./wrong-call.ts";

const CONTEXT = 30;
const EXAMPLE = `Write an object, with double quotes inside single ones: --params '{"region": "eu"}'`;

/** Reads the text of `--params`. */
export function parseParams(text = "{}"): object {
  let params: unknown;
  try {
    params = JSON.parse(text.trim());
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    throw new WrongCall(`--params is not JSON: ${error.message}\n${pointer(text.trim(), error)}${EXAMPLE}`);
  }
  if (typeof params === "object" && params !== null && !Array.isArray(params)) return params;
  throw new WrongCall(`--params is not a JSON object. ${EXAMPLE}`);
}

/** V8 gives either a position or, in the message itself, the text around the fault. */
function pointer(text: string, { message }: SyntaxError): string {
  const position = Number(/ at position (\d+)/.exec(message)?.[1]);
  if (Number.isNaN(position)) return "";
  const part = (from: number, to: number): string => printable(text.slice(Math.max(0, from), to).replace(/\s/g, " "));
  const before = part(position - CONTEXT, position);
  return indent(`${before}${part(position, position + CONTEXT)}\n${" ".repeat(before.length)}^\n`);
}
