import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { Uri, workspace } from "vscode";

/** The folder in which `zonda` is run for a file: where `zonda dev` has run, else that of its package. */
export function projectOf(file: string): string {
  const root = workspace.getWorkspaceFolder(Uri.file(file))?.uri.fsPath ?? dirname(file);
  const above = [dirname(file)];
  for (let folder = dirname(file); folder.length > root.length; folder = dirname(folder)) above.push(dirname(folder));
  const holding = (name: string): string | undefined => above.find((folder) => existsSync(join(folder, name)));
  return holding(".zonda") ?? holding("package.json") ?? root;
}

export function configuredDagFolder(project: string): string {
  return resolve(project, workspace.getConfiguration("zonda", Uri.file(project)).get("dagFolder", "dags"));
}

interface ZondaCommand {
  node: string;
  script: string;
}

/** The project's own `zonda`. All workspace code is run through it, so this is where trust is required. */
export function zondaOf(project: string): ZondaCommand {
  if (!workspace.isTrusted) throw new Error("Zonda runs none of this workspace's code until you trust it.");
  let manifest: string;
  try {
    manifest = createRequire(join(project, "package.json")).resolve("zonda/package.json");
  } catch (cause) {
    throw new Error(
      `Zonda is not installed in ${project}. Run \`npm install\` there, after \`zonda init\` if it is new.`,
      { cause },
    );
  }
  const node = workspace.getConfiguration("zonda").get("nodePath", "node");
  return { node, script: join(dirname(manifest), "dist", "cli.js") };
}
