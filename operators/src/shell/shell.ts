import { type Hole, type Lazy, type Operator, type Text, text } from "@zonda/sdk";
import { makeOperator, read, wrong } from "@zonda/sdk/operator-kit";
import { ENV_AND_CWD } from "../process/program.ts";
import { placeHoles } from "./places.ts";
import { runScript } from "./run-script.ts";

const readArgs = read.options({ script: read.textParts, ...ENV_AND_CWD });
const readScript = read.lazy((value) => {
  if (typeof value !== "string") throw wrong("the script", "a string or a Text", value);
});

/**
 * Runs a command in bash, with errexit and pipefail. Each hole is bound as a value, and never pasted. The output is the
 * last line of standard output. Exit code 99 skips.
 *
 * @example
 * d.task("pack", shell`gzip -k ${name} && echo ${name}.gz`);
 */
export function shell(parts: TemplateStringsArray, ...holes: Hole[]): Operator<string>;
/**
 * The same for a string, a Text or a script file.
 *
 * @example
 * shell(file("./load.sh"), { env: { TOKEN: variable("token") }, cwd: "/data" });
 */
export function shell(
  script: string | Text,
  options?: Lazy<{
    /** Added to the worker's environment. */
    env?: Record<string, string>;
    /** Default the worker's working folder. */
    cwd?: string;
  }>,
): Operator<string>;
export function shell(first: unknown, ...rest: unknown[]): Operator<string> {
  return makeOperator(shell, "shell", () => {
    const args: { script: unknown } = isTemplate(first)
      ? { script: Reflect.apply(text, undefined, [first, ...rest]) }
      : { script: first, ...read.optionsAtLoad(ENV_AND_CWD)(rest[0] ?? {}, "options") };
    readScript(args.script, "the script");
    return {
      color: "#4eaa25",
      args,
      keepText: ["script"],
      textIsCode: true,
      listSeparator: " ",
      checkText: placeHoles,
      run(resolved, ctx) {
        const { script = [], ...envAndCwd } = readArgs(resolved, "options");
        return runScript(script, envAndCwd, ctx);
      },
    };
  });
}

function isTemplate(value: unknown): value is TemplateStringsArray {
  return Array.isArray(value) && "raw" in value;
}
