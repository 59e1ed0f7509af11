import { execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, openSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT, plainEnvironment } from "../../support/cli.ts";
import { pythonOf } from "../../support/python.ts";
import { findProgram, postgresProgram } from "../../support/servers.ts";

export interface Run {
  type: string;
  state: string;
  /** By instance name. The return value is the XCom `return_value`. */
  tasks: Record<string, { state: string; xcoms: Record<string, unknown> }>;
}

/** What record.py writes. Files are named from the DAG folder. */
export interface Recording {
  examples: string[];
  /** By DAG id. */
  files: Record<string, string>;
  loadErrors: Record<string, string>;
  runs: Record<string, Run[]>;
}

const HERE = join(CHECKOUT, "test/airflow/examples");
const CACHE = join(CHECKOUT, "node_modules/.cache/airflow-examples");
/** What the virtualenv examples install, since they have no network. */
const WHEELS = ["colorama==0.4.0", "numpy~=1.26.0", "funcsigs", "dill", "pip", "setuptools", "wheel"];

/** Kept for as long as the examples that branch on the day, or on whether it is past 15:00, would choose the same. */
export async function recordAirflow(): Promise<Recording> {
  const now = new Date();
  const hash = createHash("sha256").update(`${now.toISOString().slice(0, 10)} ${now.getUTCHours() >= 15}`);
  for (const file of ["plan.py", "../../support/python/airflow-examples.txt"])
    hash.update(readFileSync(join(HERE, file)));
  const output = join(CACHE, `airflow-${hash.digest("hex").slice(0, 12)}.json`);
  return existsSync(output) ? read(output) : record("airflow", output);
}

export function recordZonda(): Promise<Recording> {
  return record("zonda", join(CACHE, "zonda.json"));
}

async function record(system: string, output: string): Promise<Recording> {
  const [python, wheels, log] = [pythonOf("airflow-examples"), join(CACHE, "wheels"), join(CACHE, `${system}.log`)];
  mkdirSync(CACHE, { recursive: true });
  rmSync(output, { force: true });
  execFileSync(python, ["-m", "pip", "download", "-q", "-d", wheels, ...WHEELS]);
  const isolated = ["--map-root-user", "--net", "--pid", "--fork", "--mount-proc", "--kill-child", "sh", "-c"];
  const script = `${findProgram("ip", "iproute2", ["/usr/sbin"])} link set lo up && exec "$@"`;
  const logged = openSync(log, "w");
  const recorder = spawn(
    "unshare",
    [...isolated, script, "sh", python, "-B", join(HERE, "record.py"), system, wheels, output],
    {
      env: { ...plainEnvironment(), PG_CTL: postgresProgram("pg_ctl") },
      stdio: ["ignore", logged, logged],
    },
  );
  await once(recorder, "exit");
  if (!existsSync(output)) throw new Error(`The examples did not finish on ${system}. See ${log}`);
  return read(output);
}

function read(path: string): Recording {
  return JSON.parse(readFileSync(path, "utf8")) as Recording;
}
