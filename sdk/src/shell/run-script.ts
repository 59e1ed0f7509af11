import { LIMITS } from "@zonda/core/limits";
import { invalid } from "../build/mistake.ts";
import type { Context } from "../context.ts";
import type { Part } from "../text/parts.ts";
import { bind, READER } from "./bind.ts";
import { LastLine } from "./last-line.ts";
import { describeExit, type Program, runProgram, SKIP_CODE } from "./program.ts";

const ERROR_LINE_CHARS = 2_000;

/**
 * Runs `$1` with real pipes as its output. Node gives a child sockets, on which `> /dev/stderr` fails. It outlasts a
 * SIGTERM, so that what the script prints as it cleans up is still delivered.
 */
const LAUNCHER = `
relay() { trap '' TERM; command -p cat; }
trap : TERM
set -o pipefail
{ trap : TERM; "$BASH" --norc -c "$1" bash 2>&1 >&3 3>&- | relay >&2; } 3>&1 | relay`;

class ShellError extends Error {
  override readonly name = "ShellError";
}

/** Gives the last line of standard output. */
export async function runScript(
  parts: readonly Part[],
  surroundings: Pick<Program, "env" | "cwd">,
  ctx: Context,
): Promise<string> {
  const output = new LastLine(LIMITS.valueBytes);
  const complaint = new LastLine(ERROR_LINE_CHARS);
  const program: Program = {
    ...surroundings,
    command: "bash",
    args: ["--norc", "-c", LAUNCHER, "bash", READER],
    input: bind(parts),
    onStdout(text) {
      output.add(text);
      process.stdout.write(text);
    },
    onStderr(text) {
      complaint.add(text);
      process.stderr.write(text);
    },
  };
  const exit = await runProgram(program, ctx.signal);
  if (exit.code === SKIP_CODE) ctx.skip(`The script exited with code ${SKIP_CODE}.`);
  if (exit.code !== 0)
    throw new ShellError(`The script ${describeExit(exit)}${complaint.text ? `: ${complaint.text}` : "."}`);
  if (output.text !== undefined) return output.text;
  throw invalid(`The script's last line of output is longer than the limit of ${LIMITS.valueBytes / 2 ** 20} MiB.`);
}
