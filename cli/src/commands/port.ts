import { describePosition } from "@zonda/core/errors";
import { DagFolder } from "@zonda/runner/loading";
import { portFile } from "@zonda/runner/port";
import { dagFolderOf, requireDagFile } from "../input/dag-paths.ts";
import { UsageError } from "../input/usage-error.ts";
import { secretsOfDev } from "../runs/exported-secrets.ts";
import { developmentEnv } from "../settings/dot-env.ts";
import { loadErrorBlock, pathFromHere } from "../terminal/failures.ts";
import { printJson, stderr, stdout } from "../terminal/screen.ts";
import { stateSymbol } from "../terminal/states.ts";
import { table } from "../terminal/table.ts";
import { count, inline } from "../terminal/text.ts";
import type { JsonOption } from "../usage/options.ts";

export async function port(given: string, dagId: string | undefined, { json }: JsonOption): Promise<void> {
  if (!given.endsWith(".py")) throw new UsageError("Name a Python DAG file, such as dags/orders.py.");
  requireDagFile(given);
  const { folder: root, name } = dagFolderOf(given);
  const folder = new DagFolder({ folder: root, env: developmentEnv(), secrets: secretsOfDev() });
  const ported = await portFile(folder, root, name, dagId).finally(() => folder.close());
  if ("failure" in ported) {
    process.exitCode = 1;
    return stderr.print(loadErrorBlock({ file: ported.path, failure: ported.failure }, root));
  }
  const file = pathFromHere(root, ported.path);
  const left = ported.left.map(({ source, ...part }) => ({
    ...part,
    source: source && { ...source, file: pathFromHere(root, source.file) },
  }));
  if (json) return printJson({ file, dags: ported.dagIds, leftInPython: left });

  const wrote = `${stateSymbol("success")} Wrote ${inline(file)}, which replaces ${count(ported.dagIds.length, "DAG")}`;
  stdout.print(`${wrote} of ${inline(given)}.`);
  if (left.length === 0) return stdout.print("Nothing is left in Python.");
  stdout.print(`\nKeep ${inline(given)}. These are left in Python:\n`);
  const rows = left.map(({ dagId: id, taskId = "", what, source }) =>
    [id, taskId, what, source ? describePosition(source) : ""].map(inline),
  );
  stdout.print(table(rows, { head: ["DAG", "Task", "What", "Where"] }));
}
