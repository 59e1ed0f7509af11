import { execFile } from "node:child_process";
import { cp, mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import type { DagSettings } from "./load/kit.ts";

/** Copies the load, which an edit then cannot change under a trial. */
export async function copyLoad(folder: string): Promise<void> {
  for (const name of ["load", "ledger.ts"]) {
    await cp(new URL(name, import.meta.url), join(folder, name), { recursive: true });
  }
  await mkdir(join(folder, "dags"));
}

export async function writeDags(folder: string, parts: string[] | undefined, settings: DagSettings): Promise<void> {
  const text = `import { dagsOf } from "../load/index.ts";
export const dags = dagsOf(${JSON.stringify(parts)}, ${JSON.stringify(settings)});
`;
  await writeFile(join(folder, "dags", "dags.ts"), text);
}

/** Gives the reason if it fails. */
export function sendDags(command: string, folder: string, url: string, token: string): Promise<string | undefined> {
  const env = { PATH: process.env.PATH, ZONDA_URL: url, ZONDA_TOKEN: token };
  const options = { cwd: folder, env, timeout: 60_000 };
  return promisify(execFile)(process.execPath, [command, "deploy", "dags"], options).then(() => undefined, String);
}
