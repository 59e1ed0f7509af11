import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

/** The interpreter of an environment that install-python.sh has made from `python/<name>.txt`. */
export function pythonOf(name: string): string {
  const prefix = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "zonda", name);
  if (existsSync(join(prefix, "installed"))) return join(prefix, "bin", "python");
  throw new Error(`This test needs ${name}. Install it with: test/support/install-python.sh ${name}`);
}

/** The interpreter for an `*.airflow.test.ts`. Each such file runs with the newest Airflow, and with the oldest. */
export function airflowPython(): string {
  return pythonOf(process.env.TESTED_AIRFLOW ?? "airflow-newest");
}
