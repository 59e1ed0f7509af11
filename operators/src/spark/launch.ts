import { existsSync, realpathSync } from "node:fs";
import { readFile, rm } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { describeExit, runProgram } from "../process/program.ts";
import { makeTemporaryFolder, writeTemporaryFile } from "../process/temporary-files.ts";
import type { Cluster } from "./cluster.ts";

/** How much of what a program printed is kept, to find an id, a state or an error in. */
const TAIL_CHARS = 64 * 1024;
const COMPLAINT_CHARS = 1_000;

export type Conf = Record<string, string | number | boolean | undefined>;

export interface Launch {
  args: string[];
  env?: Record<string, string>;
  signal: AbortSignal;
  /** Is given the end of all that has been printed, whenever that grows. */
  watch?: (printed: string) => void;
}

/** Streams a program's output to the log, and gives the end of it. Throws unless it exits with 0. */
export async function launch(command: string, { args, env, signal, watch }: Launch): Promise<string> {
  let printed = "";
  const copyTo = (log: NodeJS.WriteStream) => (text: string) => {
    log.write(text);
    printed = printed.slice(-TAIL_CHARS) + text;
    watch?.(printed);
  };
  const streams = { onStdout: copyTo(process.stdout), onStderr: copyTo(process.stderr) };
  const exit = await runProgram({ command, args, env, input: "", ...streams }, signal);
  if (exit.code === 0) return printed;
  // Spark's last lines are about shutting down.
  const complaint = printed.split("\n").findLast((line) => /(Error|Exception)\S*: /.test(line));
  const reason = complaint ? `: ${complaint.trim().slice(0, COMPLAINT_CHARS)}` : ".";
  throw new Error(`${command} ${describeExit(exit)}${reason}`);
}

/** Runs spark-submit with its properties and keytab in a folder that only this user can read, for just that long. */
export async function launchSpark(cluster: Cluster, conf: Conf, how: Launch): Promise<string> {
  const folder = await makeTemporaryFolder("zonda-spark-");
  try {
    const args = ["--master", cluster.master];
    if (cluster.keytab) {
      args.push("--keytab", await writeTemporaryFile(folder, "keytab", Buffer.from(cluster.keytab, "base64")));
    }
    const lines = Object.entries({ ...cluster.conf, ...conf }).flatMap(([key, value]) =>
      value === undefined ? [] : [`${escaped(key)}=${escaped(String(value))}\n`],
    );
    if (lines.length > 0) {
      const properties = `${await siteDefaults(cluster.binary)}\n\n${lines.join("")}`;
      args.push("--properties-file", await writeTemporaryFile(folder, "spark.properties", properties));
    }
    return await launch(cluster.binary, { ...how, args: [...args, ...how.args] });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** What spark-submit would take a property to be. */
export async function propertyOf(cluster: Cluster, conf: Conf, name: string): Promise<string | undefined> {
  const given = conf[name] ?? cluster.conf[name];
  if (given !== undefined) return String(given);
  const lines = (await siteDefaults(cluster.binary))
    .split("\n")
    .map((line) => /^([^\s=:]+)[\s=:]+(.*)$/.exec(line.trim()));
  return lines.findLast((line) => line?.[1] === name)?.[2];
}

/** For a Java properties file. */
function escaped(text: string): string {
  return text.replace(/[^\w./,-]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Given a properties file, Spark skips its spark-defaults.conf, and only Spark 4 has a flag to read both. */
async function siteDefaults(binary: string): Promise<string> {
  const { SPARK_CONF_DIR, SPARK_HOME, PATH = "" } = process.env;
  const program = PATH.split(delimiter)
    .map((folder) => join(folder, binary))
    .find((path) => existsSync(path));
  const home = SPARK_HOME ?? (program && join(realpathSync(program), "..", ".."));
  const folders = SPARK_CONF_DIR ? [SPARK_CONF_DIR] : [join(home ?? "", "conf"), "/etc/spark/conf"];
  const file = folders.map((folder) => join(folder, "spark-defaults.conf")).find((path) => existsSync(path));
  return file ? readFile(file, "utf8") : "";
}
