// For tests that run Python DAGs. Importing Airflow is slow, so start one stack for a whole test file.
import type { Manifest } from "@zonda/core/dags";
import { afterAll, beforeAll } from "vitest";
import { airflowPython } from "../../support/python.ts";
import { Stack, type StackOptions } from "../../support/stack.ts";

/** Turns Python DAGs on, and keeps cloud SDKs from looking for a metadata address. */
export function airflowEnv(): NodeJS.ProcessEnv {
  return { ZONDA_AIRFLOW_PYTHON: airflowPython(), AWS_EC2_METADATA_DISABLED: "true", NO_GCE_CHECK: "true" };
}

/** Takes away the indentation that all lines share, and the first line break. */
export function py(parts: TemplateStringsArray, ...values: unknown[]): string {
  const text = String.raw(parts, ...values).replace(/^\n/, "");
  const indent = /^ */.exec(text)?.[0] ?? "";
  return `${text.replace(new RegExp(`^${indent}`, "gm"), "").trimEnd()}\n`;
}

export interface AirflowRig {
  /** The embedded engine and a worker: `run`, `trigger`, `reaches`, `log`, `deploy` and the rest. */
  readonly stack: Stack;
  /** Of the first deploy, by file, each as "line: message". */
  readonly errors: Record<string, string>;
  /** Throws the load errors if there is no such DAG. */
  manifest(dagId: string): Promise<Manifest>;
}

/** Call it at the top of a test file. Paths are from the DAG folder, so a plugin is "../plugins/mine.py". */
export function useAirflow(files: Record<string, string>, options: StackOptions = {}): AirflowRig {
  let stack: Stack;
  const errors: Record<string, string> = {};
  beforeAll(async () => {
    stack = await Stack.start({ ...options, env: { ...airflowEnv(), ...options.env } });
    for (const { file, failure } of (await stack.deploy(files)).errors)
      errors[file] = [errors[file], `${failure.source?.line}: ${failure.message}`].filter(Boolean).join("\n");
  }, 300_000);
  afterAll(() => stack[Symbol.asyncDispose]());
  return {
    get stack() {
      return stack;
    },
    errors,
    async manifest(id) {
      const dag = await stack.engine.prisma.dag.findUnique({ where: { id } });
      if (!dag) throw new Error(`There is no DAG "${id}". The load errors: ${JSON.stringify(errors, null, 2)}`);
      return (await stack.engine.versions.get(dag.versionId)).graph.manifest;
    },
  };
}
