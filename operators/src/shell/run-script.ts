import type { Context, Part } from "@zonda/sdk";
import { invalid, LIMITS } from "@zonda/sdk/operator-kit";
import { LastLine } from "../process/last-line.ts";
import { OutputTail } from "../process/output-tail.ts";
import { describeExit, type Program, runProgram, SKIP_CODE } from "../process/program.ts";
import { bind, READER } from "./bind.ts";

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
  envAndCwd: Pick<Program, "env" | "cwd">,
  ctx: Context,
): Promise<string> {
  const output = new LastLine(LIMITS.valueBytes);
  const [stdout, stderr] = [new OutputTail(), new OutputTail()];
  const program: Program = {
    ...envAndCwd,
    command: "bash",
    args: ["--norc", "-c", LAUNCHER, "bash", READER],
    input: bind(parts),
    onStdout(text) {
      output.add(text);
      stdout.add(text);
      process.stdout.write(text);
    },
    onStderr(text) {
      stderr.add(text);
      process.stderr.write(text);
    },
  };
  const exit = await runProgram(program, ctx.signal);
  if (exit.code === SKIP_CODE) ctx.skip(`The script exited with code ${SKIP_CODE}.`);
  if (exit.code !== 0) throw new ShellError(`The script ${describeExit(exit)}${lastWords(stderr.lines, stdout.lines)}`);
  if (output.text !== undefined) return output.text;
  throw invalid(`The script's last line of output is longer than the limit of ${LIMITS.valueBytes / 2 ** 20} MiB.`);
}

/** Programs differ in which stream they write their errors to. */
function lastWords(stderr: string[], stdout: string[]): string {
  const lines = [...stderr, ...(stderr.length > 0 && stdout.length > 0 ? ["Standard output:"] : []), ...stdout];
  return lines.length > 0 ? `: ${lines.join("\n")}` : ".";
}
