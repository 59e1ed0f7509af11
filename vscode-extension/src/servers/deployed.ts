import { resolve } from "node:path";
import type { Api } from "@zonda/client/api";
import { ClientError } from "@zonda/client/client-error";
import { isSavedAs, savedText } from "../source/source-text.ts";

/** A DAG as the `zonda dev` that serves a folder has it. Its paths are full. */
interface Deployed {
  file: string;
  definedIn: string | undefined;
  /** Whether every file of its latest version is still the same on disk. */
  isAsSaved: boolean;
}

/** Nothing, if the server has no such DAG now. */
export async function readDeployed(api: Api, folder: string, id: string): Promise<Deployed | undefined> {
  const version = { source: { file: true }, files: { path: true, text: true } };
  const found = await api
    .query({ dag: { __args: { id }, file: true, removedAt: true, version } })
    .catch((error: unknown) => {
      if (error instanceof ClientError && error.code === "NOT_FOUND") return undefined;
      throw error;
    });
  if (!found || found.dag.removedAt !== null) return undefined;
  const { source, files } = found.dag.version;
  const same = await Promise.all(
    files.map(async ({ path, text }) => isSavedAs(await savedText(resolve(folder, path)), text)),
  );
  return {
    file: resolve(folder, found.dag.file),
    definedIn: source ? resolve(folder, source.file) : undefined,
    isAsSaved: !same.includes(false),
  };
}

/** Once the server has it as it is saved. */
export async function whenDeployed(
  api: Api,
  folder: string,
  id: string,
  signal: AbortSignal,
): Promise<Deployed | undefined> {
  for await (const _ of api.subscribe({ changes: { __args: { subjects: ["dags"] }, cursor: true } }, { signal })) {
    const deployed = await readDeployed(api, folder, id);
    if (deployed?.isAsSaved) return deployed;
  }
  return undefined;
}
