import { rm, writeFile } from "node:fs/promises";
import { join, posix } from "node:path";
import type { BrokenFile } from "@zonda/core/dags";
import { invalid, listNames, Refusal } from "@zonda/core/errors";
import type { DagFolder } from "../../loading/folder.ts";
import type { DagFacts } from "../manifest/facts.ts";
import { differences } from "./differences.ts";
import { keepsPriorities } from "./task-options.ts";
import { type LeftInPython, type PythonDag, writeDagFile } from "./write-file.ts";

export interface Ported {
  /** From the DAG folder. */
  path: string;
  dagIds: string[];
  left: LeftInPython[];
}

/**
 * Writes a TypeScript file beside a Python one, for all of its DAGs or for one. The file stays only if it loads to the
 * same DAGs. `root` is the DAG folder, and `file` is from there.
 */
export async function portFile(
  folder: DagFolder,
  root: string,
  file: string,
  dagId?: string,
): Promise<Ported | BrokenFile> {
  let facts: DagFacts[] = [];
  const loaded = await folder.loadFile(file, (found) => (facts = found));
  if ("failure" in loaded) return loaded;
  const all = loaded.manifests.flatMap((manifest, index) => (facts[index] ? { manifest, facts: facts[index] } : []));
  const dags = all.filter(({ manifest }) => (dagId ?? manifest.dagId) === manifest.dagId);
  if (dags.length === 0) {
    const others = all.length > 0 ? ` It has ${listNames(all.map(({ manifest }) => manifest.dagId))}.` : "";
    throw new Refusal("NOT_FOUND", `${file} has no DAG${dagId === undefined ? "" : ` "${dagId}"`}.${others}`);
  }

  const name = dags.length < all.length ? dagId : posix.basename(file, ".py");
  const path = posix.join(posix.dirname(file), `${name}.ts`);
  const { text, left } = writeDagFile(file, dags);
  await writeFile(join(root, path), text, { flag: "wx" }).catch((error: unknown) => {
    if (!(error instanceof Error && "code" in error && error.code === "EEXIST")) throw error;
    throw new Refusal("CONFLICT", `${join(root, path)} exists already. To port again, move or delete it.`);
  });
  try {
    await requireSame(folder, path, dags);
  } catch (error) {
    await rm(join(root, path), { force: true });
    throw error;
  }
  return { path, dagIds: dags.map(({ manifest }) => manifest.dagId), left };
}

async function requireSame(folder: DagFolder, path: string, dags: readonly PythonDag[]): Promise<void> {
  const refusal = (why: string): Refusal =>
    invalid(`It can't be ported, so nothing was written, and it stays in Python. ${why}`);
  const ported = await folder.loadFile(path);
  if ("failure" in ported) throw refusal(ported.failure.message);
  for (const { manifest, facts } of dags) {
    const twin = ported.manifests.find(({ dagId }) => dagId === manifest.dagId);
    const found = twin ? differences(manifest, twin, keepsPriorities(facts, manifest)) : ["all"];
    if (found.length > 0)
      throw refusal(`In TypeScript "${manifest.dagId}" would differ in: ${found.slice(0, 10).join(", ")}.`);
  }
}
