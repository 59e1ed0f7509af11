import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { open, rm, stat } from "node:fs/promises";
import { invalid, read, type Reader } from "@zonda/sdk/operator-kit";
import { makeTemporaryFolder, writeTemporaryFile } from "./temporary-files.ts";

/** Less than a runner is given, so that the attempt can still say how it ended. */
const GRACE_MS = 1_500;
const HAS_GROUPS = process.platform !== "win32";

/** As in Airflow. */
export const SKIP_CODE = 99;

const environment: Reader<Record<string, string>> = (value, name) => {
  const variables = read.recordOf(read.scalarText)(value, name);
  const odd = Object.keys(variables).find((key) => !/^[^=\0]+$/.test(key));
  if (odd !== undefined) throw invalid(`${JSON.stringify(odd)} in ${name} is not the name of a variable.`);
  return variables;
};

export const ENV_AND_CWD = { env: environment, cwd: read.exactString };

/** A program for `runProgram`. No shell reads any of it. */
export interface Program {
  /** A path, or a name to find on PATH. */
  command: string;
  /** One element for each argument. */
  args: string[];
  /** Its standard input. Unlike arguments and the environment, it has no size limit and `ps` does not show it. */
  input: string;
  /** Added to this process's. */
  env?: Record<string, string>;
  /** Its working folder. Default this process's. */
  cwd?: string;
  /** Called with each piece of its standard output, which need not be a whole line. */
  onStdout(text: string): void;
  /** The same, for its standard error. */
  onStderr(text: string): void;
}

/** How a program ended. */
export interface Exit {
  /** Null if a signal ended it. */
  code: number | null;
  /** The signal that ended it, if one did. */
  signal: NodeJS.Signals | null;
}

/** Resolves once it has ended and its output is closed. An abort ends it, and all that it started. */
export async function runProgram(program: Program, signal: AbortSignal): Promise<Exit> {
  const { command, args, cwd, env } = program;
  if (cwd !== undefined && !(await stat(cwd).catch(() => undefined))?.isDirectory()) {
    throw invalid(`cwd names no folder: ${JSON.stringify(cwd)}.`);
  }
  // A file, since bash reads a pipe one byte at a time. It has no name by the time that the program starts.
  const folder = await makeTemporaryFolder("zonda-");
  const input = await writeTemporaryFile(folder, "input", program.input)
    .then((path) => open(path))
    .finally(() => rm(folder, { recursive: true, force: true }));
  try {
    signal.throwIfAborted();
    const child = spawn(command, args, {
      cwd,
      env: { ...process.env, ...env },
      stdio: [input.fd, "pipe", "pipe"],
      detached: HAS_GROUPS,
      windowsHide: true,
    });
    child.stdout?.setEncoding("utf8").on("data", (text: string) => program.onStdout(text));
    child.stderr?.setEncoding("utf8").on("data", (text: string) => program.onStderr(text));
    return await endOf(child, signal);
  } finally {
    await input.close();
  }
}

async function endOf(child: ChildProcess, signal: AbortSignal): Promise<Exit> {
  let lastResort: NodeJS.Timeout | undefined;
  const stop = (): void => {
    killGroup(child, "SIGTERM");
    lastResort = setTimeout(() => {
      killGroup(child, "SIGKILL");
      // A process that has left the group may hold them open.
      for (const stream of child.stdio) stream?.destroy();
    }, GRACE_MS);
  };
  signal.addEventListener("abort", stop);
  try {
    await once(child, "close");
  } catch (error) {
    throw new Error(`Can't start ${child.spawnfile}. Is it installed on this machine?`, { cause: error });
  } finally {
    signal.removeEventListener("abort", stop);
    clearTimeout(lastResort);
    if (signal.aborted) killGroup(child, "SIGKILL");
  }
  signal.throwIfAborted();
  return { code: child.exitCode, signal: child.signalCode };
}

function killGroup({ pid }: ChildProcess, signal: NodeJS.Signals): void {
  try {
    if (pid !== undefined) process.kill(HAS_GROUPS ? -pid : pid, signal);
  } catch {
    // Nothing is left of it.
  }
}

/** Such as "exited with code 2". */
export function describeExit({ code, signal }: Exit): string {
  return signal ? `was killed by ${signal}` : `exited with code ${code}`;
}
