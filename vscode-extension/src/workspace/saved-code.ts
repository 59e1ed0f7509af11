// What is run or debugged from the editor is the code on the screen, and not what was loaded before it.
import { existsSync } from "node:fs";
import { basename } from "node:path";
import type { Manifest } from "@zonda/core/dags";
import { workspace } from "vscode";
import { waitFor } from "../dialogs.ts";
import { readDeployed, whenDeployed } from "../servers/deployed.ts";
import type { Server } from "../servers/server.ts";
import type { DagFiles } from "../source/dag-files.ts";
import type { DagTarget } from "../source/definition-lines.ts";
import { fileOf } from "../source/source-text.ts";
import { projectOf, zondaOf } from "./projects.ts";

/** Saves every file, and throws if the DAG then does not load. */
export async function savedManifest(dagFiles: DagFiles, { file, dagId }: DagTarget): Promise<Manifest> {
  zondaOf(projectOf(file));
  await workspace.saveAll(false);
  const dagFile = await dagFiles.reload(file);
  if (dagFile?.isBroken) throw new Error(`${basename(file)} does not load: ${dagFile.problems[0]?.message}`);
  const manifest = dagFile?.manifests.find((each) => each.dagId === dagId);
  if (!manifest) throw new Error(`${basename(file)} exports no DAG "${dagId}".`);
  return manifest;
}

/**
 * Saves every file, and waits until `zonda dev` has the DAG as it is saved. Any other server runs what was deployed.
 * `from` is the file in which the user chose it.
 */
export async function deploySaved(dagFiles: DagFiles, server: Server, dagId: string, from?: string): Promise<void> {
  const { api, servedFolder: folder } = server;
  if (folder === undefined) return;
  await workspace.saveAll(false);
  const deployed = await readDeployed(api, folder, dagId);
  const file = from ?? deployed?.file;
  // A DAG can also be deployed to `zonda dev` from another folder.
  if (file === undefined || !existsSync(file)) return;
  if (deployed?.isAsSaved && deployed.file === file) return;

  const { source } = await savedManifest(dagFiles, { file, dagId });
  const loaded = await waitFor(`Waiting for zonda dev to load ${dagId} as it is saved`, ({ signal }) =>
    whenDeployed(api, folder, dagId, signal),
  );
  // A file may export again what another defines.
  if (loaded.file === file || (source && loaded.definedIn === fileOf(file, source))) return;
  throw new Error(`The DAG id "${dagId}" is already used in ${basename(loaded.file)}. Give one of the two another id.`);
}
