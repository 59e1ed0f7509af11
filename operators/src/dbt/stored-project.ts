import { type IncludedFolder, invalid, read, required } from "@zonda/sdk/operator-kit";
import { FIXED_READERS, knownAtLoad } from "./options.ts";
import { includeProject, type ProjectFiles } from "./project-files.ts";
import type { Python } from "./workspace.ts";

/** A project as a DAG's version holds it, with the options that are the same in every run. */
export interface StoredProject {
  folder: IncludedFolder;
  files: ProjectFiles;
  python: Python;
  connection?: string;
  target: string;
  /** The vars that the author wrote out, which may hold Jinja on purpose. */
  writtenVars: Record<string, unknown>;
}

export function storeProject(given: Record<string, unknown>, folderAt: (dir: string) => IncludedFolder): StoredProject {
  const fixed = Object.fromEntries(Object.keys(FIXED_READERS).map((name) => [name, given[name]]));
  const { dir, connection, target = "prod", interpreter, virtualenv } = read.options(FIXED_READERS)(fixed, "options");
  if (interpreter && virtualenv) throw invalid("give either interpreter or virtualenv.");
  if (!connection && typeof knownAtLoad(given["profile"])["type"] !== "string") {
    throw invalid("give a connection, or a whole profile with its type.");
  }
  const folder = folderAt(required(dir, "dir"));
  const files = includeProject(folder);
  return {
    folder,
    files,
    python: { interpreter, virtualenv },
    connection,
    target,
    writtenVars: knownAtLoad(given["vars"]),
  };
}
