import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { delimiter, dirname, join, resolve } from "node:path";
import type { Context } from "@zonda/sdk";
import { invalid, isPlainObject, LIMITS, readJson, writeJson } from "@zonda/sdk/operator-kit";
import { LastLine } from "../process/last-line.ts";
import { describeExit, type Program, runProgram, SKIP_CODE } from "../process/program.ts";
import { makeTemporaryFolder } from "../process/temporary-files.ts";
import { BOOTSTRAP, type Reply, type Request } from "./bootstrap.ts";

const IS_WINDOWS = process.platform === "win32";

export interface Interpreter extends Pick<Program, "env" | "cwd"> {
  interpreter?: string;
  virtualenv?: string;
}

class PythonError extends Error {
  override readonly name = "PythonError";
}

export async function runPython({ input, ...rest }: Request, given: Interpreter, ctx: Context): Promise<unknown> {
  const { command, env } = interpreterOf(given);
  const line = new LastLine(LIMITS.responseBytes);
  const request = `{"input":${writeJson(input, "input")},${JSON.stringify(rest).slice(1)}`;
  const folder = await makeTemporaryFolder("zonda-python-");
  const program: Program = {
    command,
    args: ["-c", BOOTSTRAP, folder],
    input: request,
    // Unlike flags, these reach the processes that it starts.
    env: { PYTHONIOENCODING: "utf-8", PYTHONUNBUFFERED: "1", ...env },
    cwd: given.cwd,
    onStdout: (text) => line.add(text),
    onStderr: (text) => void process.stderr.write(text),
  };
  const exit = await runProgram(program, ctx.signal).finally(() => rm(folder, { recursive: true, force: true }));
  if (exit.code === SKIP_CODE) ctx.skip(`Python exited with code ${SKIP_CODE}.`);
  if (line.text === undefined) {
    throw invalid(`Python's output is larger than the limit of ${LIMITS.responseBytes / 2 ** 20} MiB.`);
  }
  const reply = await readJson(line.text).catch(() => undefined);
  if (isReply(reply) && reply.error) throw errorOf(reply.error);
  if (isReply(reply) && exit.code === 0 && (rest.function === undefined || "output" in reply)) return reply.output;
  throw new PythonError(`Python ${describeExit(exit)}${exit.code === 0 ? " before it had finished" : ""}.`);
}

function isReply(value: unknown): value is Reply {
  return isPlainObject(value);
}

/** A path is from the worker's working folder, whatever `cwd` is. */
export function interpreterOf({ interpreter, virtualenv, env }: Interpreter): Pick<Program, "command" | "env"> {
  if (virtualenv === undefined) {
    const command = interpreter ?? (IS_WINDOWS ? "python" : "python3");
    return { command: /[\\/]/.test(command) ? resolve(command) : command, env };
  }
  const command = resolve(virtualenv, IS_WINDOWS ? join("Scripts", "python.exe") : join("bin", "python"));
  if (!existsSync(command)) throw invalid(`virtualenv names no virtual environment: there is no ${command}.`);
  const PATH = [dirname(command), env?.["PATH"] ?? process.env["PATH"]].filter(Boolean).join(delimiter);
  return { command, env: { ...env, VIRTUAL_ENV: resolve(virtualenv), PATH } };
}

/** Its stack holds Python's frames in V8's form, so that the failure's source is the line of the user's .py file. */
function errorOf({ name, message, frames }: NonNullable<Reply["error"]>): PythonError {
  const own = frames.find(({ file }) => !/[\\/]((site|dist)-packages|lib[\\/]python[\d.]+|Lib)[\\/]/.test(file));
  const place = own ?? frames[0];
  const error = new PythonError(`${name}${place ? ` at ${place.file}:${place.line}` : ""}: ${message}`);
  const lines = frames.map((frame) => `    at ${frame.name} (${frame.file}:${frame.line}:1)`);
  error.stack = [`${error.name}: ${error.message}`, ...lines].join("\n");
  return error;
}
