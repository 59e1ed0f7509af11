import { readFile } from "node:fs/promises";

export async function readIfNamed(path?: string): Promise<Buffer | undefined> {
  return path ? readFile(path) : undefined;
}

/** Airflow's extra `verify` is true, false, or the file of an authority. */
export async function readVerify(verify = "true"): Promise<{ rejectUnauthorized: boolean; ca?: Buffer }> {
  const ca = /^(true|false|1|0)$/i.test(verify) ? undefined : await readFile(verify);
  return { rejectUnauthorized: !/^(false|0)$/i.test(verify), ca };
}
