import type { Lazy, Operator } from "@zonda/sdk";
import { includeFor, invalid, makeOperator, read } from "@zonda/sdk/operator-kit";
import { ENV_AND_CWD } from "../process/program.ts";
import type { Request } from "./bootstrap.ts";

const READERS = {
  file: read.string,
  module: read.string,
  function: read.string,
  input: read.plainObject,
  args: read.listOf(read.scalarText),
  interpreter: read.exactString,
  virtualenv: read.exactString,
  ...ENV_AND_CWD,
};

/** What to run. It is the author's choice, and so takes no Refs. */
export type PythonCode = (
  | {
      /** A .py file, relative to the calling module. It is stored in the DAG's version. */
      file: string;
      /** Not with `file`. */
      module?: never;
    }
  | {
      /** One that the interpreter can import, such as "etl.orders". */
      module: string;
      /** Not with `module`. */
      file?: never;
    }
) & {
  /** The function to call. Without one, the file or module runs as a script. */
  function?: string;
};

/** What Python code is given, and where it runs. */
export interface PythonOptions {
  /** A function's keyword arguments. A script reads it as `zonda.input`, after `import zonda`. */
  input?: Lazy<Record<string, unknown>>;
  /** The rest of `sys.argv`. */
  args?: Lazy<string[]>;
  /** A name or a path. Default "python3". */
  interpreter?: Lazy<string>;
  /** The folder of a virtual environment, in place of `interpreter`. */
  virtualenv?: Lazy<string>;
  /** Added to the worker's environment. */
  env?: Lazy<Record<string, string>>;
  /** Default the worker's working folder. */
  cwd?: Lazy<string>;
}

/**
 * Runs a Python function or script, with JSON in and out. The output is what the function returns, or what the script
 * gives to `zonda.output()`, and `T` is unchecked. Exit code 99 skips.
 *
 * @example
 * python<number>({ file: "./score.py", function: "score", input: { day: d.run.ds }, virtualenv: ".venv" });
 */
export function python<T = unknown>(job: PythonCode & PythonOptions): Operator<T>;
export function python(job: unknown): Operator<unknown> {
  return makeOperator(python, "python", () => {
    const given = read.optionsAtLoad(READERS)(job, "options");
    const code = readCode(given);
    if (given["interpreter"] && given["virtualenv"]) throw invalid("give either interpreter or virtualenv.");
    return {
      color: "#3776ab",
      args: given,
      async run(resolved, ctx) {
        const { input = {}, args = [], interpreter, virtualenv, env, cwd } = read.options(READERS)(resolved, "options");
        const { runPython } = await import("./run-python.ts");
        return runPython({ ...code, input, args }, { interpreter, virtualenv, env, cwd }, ctx);
      },
    };
  });
}

function readCode(given: Record<string, unknown>): Omit<Request, "args" | "input"> {
  const [file, module, name] = ["file", "module", "function"].map((key) =>
    given[key] === undefined ? undefined : read.string(given[key], key),
  );
  if ((file === undefined) === (module === undefined)) throw invalid("give either file or module.");
  if (name === "") throw invalid("function is empty.");
  if (file === undefined) return { module, function: name };
  const { path, text } = includeFor(python, file);
  return { source: text, path, function: name };
}
