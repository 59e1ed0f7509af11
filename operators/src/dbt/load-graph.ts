import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { type IncludedFolder, invalid, writeJson } from "@zonda/sdk/operator-kit";
import { OutputTail } from "../process/output-tail.ts";
import { type PlannedTask, planTasks } from "./plan-tasks.ts";
import type { ProjectFiles } from "./project-files.ts";
import type { DbtGraph, DbtNode, Request } from "./protocol.ts";
import { type Python, Workspace } from "./workspace.ts";

export interface Plan {
  nodes: DbtNode[];
  tasks: PlannedTask[];
}

/**
 * Where the DAG is loaded, dbt parses the very files that are stored, so the two can't disagree. Anywhere else this
 * reads the answer from the version.
 */
export function loadPlan(folder: IncludedFolder, files: ProjectFiles, python: Python, request: Request): Plan {
  const key = createHash("sha256").update(writeJson(request, "options")).digest("hex").slice(0, 16);
  const stored = folder.derive(`graph-${key}.json`, () => {
    const graph = askDbt(files, python, request);
    const nodes = graph.nodes.map((node) => ({ ...node, description: "" }));
    return JSON.stringify({ nodes, tasks: planTasks(graph) } satisfies Plan);
  });
  return JSON.parse(stored) as Plan;
}

/** A builder can't be async. */
function askDbt(files: ProjectFiles, python: Python, request: Request): DbtGraph {
  using workspace = new Workspace("load");
  const { command, args, env, cwd, input } = workspace.prepare(files, python, request);
  const { pid, status, signal, stderr } = spawnSync(command, args, {
    cwd,
    input,
    env: { ...process.env, ...env },
    stdio: ["pipe", "ignore", "pipe"],
    encoding: "utf8",
    windowsHide: true,
  });
  if (!pid) throw invalid(`can't start ${command}. The machine that loads this DAG needs Python with dbt-core.`);
  const tail = new OutputTail();
  tail.add(stderr);
  const reply = workspace.reply({ code: status, signal }, tail.lines);
  if (reply.type === "graph") return reply.graph;
  throw invalid(reply.type === "error" ? reply.message : "dbt gave no graph.");
}
