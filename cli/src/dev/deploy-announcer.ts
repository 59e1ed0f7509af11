import type { DagFile, LoadError } from "@zonda/core/dags";
import type { Deployment } from "@zonda/engine/deploys";
import { airflowNotice, loadErrorBlock, pathFromHere } from "../terminal/failures.ts";
import { stateSymbol } from "../terminal/states.ts";
import { count, paint } from "../terminal/text.ts";
import { announce } from "./announce.ts";

const NAMES_SHOWN = 8;

/** Tells what each deploy changed, and each load error once. */
export class DeployAnnouncer {
  readonly #folder: string;
  #errors: LoadError[] | undefined;
  #hasToldOfAirflow = false;

  constructor(folder: string) {
    this.#folder = folder;
  }

  tell(files: readonly DagFile[], { changed, removed, errors }: Deployment): void {
    const all = new Set(files.flatMap((file) => ("manifests" in file ? file.manifests.map(({ dagId }) => dagId) : [])));
    const loaded = this.#errors ? changed : [...all];
    if (loaded.length > 0) announce(`${stateSymbol("success")} Loaded ${listDagIds(loaded)}`);
    if (removed.length > 0) announce(`${stateSymbol("skipped")} Removed ${listDagIds(removed)}`);
    const notice = airflowNotice(files, this.#folder);
    if (notice && !this.#hasToldOfAirflow) announce(notice);
    this.#hasToldOfAirflow ||= notice !== undefined;
    if (!this.#errors && !notice && all.size + errors.length === 0) {
      announce(`No DAGs yet. Export one from a file in ${pathFromHere(this.#folder)}, and it loads as you save.`);
    }

    const before = this.#errors ?? [];
    const told = new Set(before.map((error) => loadErrorBlock(error, this.#folder)));
    const broken = new Set(errors.map(({ file }) => file));
    for (const file of new Set(before.map((error) => error.file))) {
      if (!broken.has(file))
        announce(`${stateSymbol("success")} No more errors in ${pathFromHere(this.#folder, file)}`);
    }
    for (const error of errors) {
      const block = loadErrorBlock(error, this.#folder);
      if (!told.has(block)) announce(block);
    }
    this.#errors = errors;
  }
}

export function listDagIds(dagIds: readonly string[]): string {
  const shown = dagIds.slice(0, NAMES_SHOWN).map((id) => paint("bold", id));
  const rest = dagIds.length - shown.length;
  return rest > 0 ? `${shown.join(", ")} and ${count(rest)} more` : shown.join(", ");
}
