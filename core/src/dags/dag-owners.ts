import { describePosition } from "../errors/failure.ts";
import { type DagFile, type LoadError, type LoadedFile, PYTHON_IS_OFF } from "./dag-file.ts";
import type { Manifest } from "./manifest.ts";

export interface OwnedDag {
  file: LoadedFile;
  manifest: Manifest;
}

/**
 * Gives each DAG id to one file, and turns every other claim on it into a load error.
 * The file that has an id keeps it, even while broken, so that a stray copy cannot take over a pipeline. Only a DAG that
 * `replaces` that file can.
 */
export function assignOwners(
  files: readonly DagFile[],
  currentOwners: ReadonlyMap<string, string> = new Map(),
): { dags: OwnedDag[]; errors: LoadError[] } {
  const errors: LoadError[] = [];
  const claims = new Map<string, OwnedDag[]>();
  const owners = new Set(currentOwners.values());
  const broken = new Set<string>();
  for (const file of files) {
    if ("failure" in file) {
      broken.add(file.path);
      if (file.failure.name !== PYTHON_IS_OFF || owners.has(file.path))
        errors.push({ file: file.path, failure: file.failure });
      continue;
    }
    for (const failure of file.warnings ?? []) errors.push({ file: file.path, failure });
    for (const manifest of file.manifests) {
      claims.set(manifest.dagId, [...(claims.get(manifest.dagId) ?? []), { file, manifest }]);
    }
  }

  const dags: OwnedDag[] = [];
  for (const [dagId, all] of claims) {
    const replaced = new Set(all.map(({ manifest }) => manifest.replaces));
    const rivals = all.filter(({ file }) => !replaced.has(file.path));
    const current = currentOwners.get(dagId);
    if (current !== undefined && broken.has(current) && !replaced.has(current)) {
      // A broken TypeScript file can't say which Python DAG it replaces.
      const sure = rivals.filter(({ manifest }) => !manifest.python || current.endsWith(".py"));
      errors.push(...sure.map((rival) => duplicate(rival, current)));
      continue;
    }
    const owner = rivals.find(({ file }) => file.path === current) ?? rivals.find(definesItself) ?? rivals[0];
    if (!owner) continue;
    dags.push(owner);
    // A file that only exports again what another defines is no rival.
    const others = rivals.filter((rival) => placeOf(rival) !== placeOf(owner) || differs(rival, owner));
    errors.push(...others.map((rival) => duplicate(rival, placeOf(owner))));
  }
  return { dags, errors };
}

function definesItself({ file, manifest }: OwnedDag): boolean {
  return manifest.source?.file === file.path;
}

function placeOf({ file, manifest }: OwnedDag): string {
  return manifest.source ? describePosition(manifest.source) : file.path;
}

/** Two calls of one factory share a position. Only a file that imports the other can be exporting the same DAG. */
function differs(a: OwnedDag, b: OwnedDag): boolean {
  return a !== b && !(a.file.path in b.file.bundle.sources || b.file.path in a.file.bundle.sources);
}

function duplicate({ file, manifest }: OwnedDag, owner: string): LoadError {
  const message = `The DAG id "${manifest.dagId}" is already used in ${owner}. Give one of the two another id.`;
  return { file: file.path, failure: { name: "DuplicateId", message, source: manifest.source } };
}
