import { statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { assignOwners } from "@zonda/core/dags";
import { DagFolder } from "@zonda/runner/loading";
import { requireDagFolder } from "../input/dag-paths.ts";
import { developmentEnv } from "../settings/dot-env.ts";
import { errorFromHere, loadErrorBlock, pathFromHere } from "../terminal/failures.ts";
import { printJson, stdout } from "../terminal/screen.ts";
import { stateSymbol } from "../terminal/states.ts";
import { count } from "../terminal/text.ts";
import type { JsonOption } from "../usage/options.ts";

export interface CheckOptions extends JsonOption {
  manifests?: boolean;
}

export async function check(given: string, { json, manifests }: CheckOptions): Promise<void> {
  const isFile = statSync(given, { throwIfNoEntry: false })?.isFile();
  if (!isFile) requireDagFolder(given, "check");
  const path = isFile ? dirname(given) : given;
  const folder = new DagFolder({ folder: path, env: developmentEnv() });
  const loading = isFile ? folder.loadFile(basename(given)).then((file) => [file]) : folder.load();
  const { dags, errors } = assignOwners(await loading.finally(() => folder.close()));
  if (errors.length > 0) process.exitCode = 1;

  if (json || manifests) {
    return printJson({
      dags: dags.map(({ manifest, file }) => ({
        dagId: manifest.dagId,
        file: pathFromHere(path, file.path),
        ...(manifests && { manifest }),
      })),
      errors: errors.map((error) => errorFromHere(error, path)),
    });
  }
  for (const error of errors) stdout.print(`${loadErrorBlock(error, path)}\n`);
  const verdict = errors.length > 0 ? count(errors.length, "error") : "no errors";
  stdout.print(
    `${stateSymbol(errors.length > 0 ? "failed" : "success")} ${count(dags.length, "DAG")} loaded, ${verdict}`,
  );
}
