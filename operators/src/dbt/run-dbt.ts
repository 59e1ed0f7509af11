import { createHash } from "node:crypto";
import type { Context } from "@zonda/sdk";
import { read, unrecorded } from "@zonda/sdk/operator-kit";
import { connectionFinder } from "../connections/find.ts";
import { OutputTail } from "../process/output-tail.ts";
import { runProgram } from "../process/program.ts";
import { RUN_READERS, refuseJinja, SELECTION_READERS, selectionFlags } from "./options.ts";
import { targetOf } from "./profile/target.ts";
import type { DbtNode, DbtResult } from "./protocol.ts";
import { resultsOf } from "./results.ts";
import type { StoredProject } from "./stored-project.ts";
import { Workspace } from "./workspace.ts";

/** Builds the selection in `args` or, with `only`, those nodes of it. */
export async function runDbt(
  project: StoredProject,
  args: unknown,
  ctx: Context,
  only?: { ids: string[]; graph: DbtNode[] },
): Promise<DbtResult[]> {
  const given = read.options({ ...RUN_READERS, ...SELECTION_READERS })(args, "options");
  const { vars = {}, fullRefresh = false } = given;
  for (const [name, value] of Object.entries(vars)) {
    if (!Object.hasOwn(project.writtenVars, name)) refuseJinja(value, `vars.${name}`);
  }
  using workspace = new Workspace("task");
  const means = { find: connectionFinder(ctx), secret: ctx.secret, signal: ctx.signal, folder: workspace.path };
  const target = project.connection ? await targetOf(await ctx.connection(project.connection), means) : undefined;
  const profile = { threads: 4, ...target?.fields, ...given.profile };
  const program = workspace.prepare(project.files, project.python, {
    target: project.target,
    profile,
    vars,
    env: { ...target?.env, ...given.env },
    selection: selectionFlags(given),
    build: { fullRefresh, only, parseKey: only && parseKeyOf(project, ctx) },
  });
  const tail = new OutputTail();
  const onStderr = (text: string): void => {
    tail.add(text);
    process.stderr.write(text);
  };
  const exit = await runProgram(
    { ...program, onStdout: (text) => void process.stdout.write(text), onStderr },
    ctx.signal,
  );
  // An ephemeral model is selected for the sake of its unit tests, and has no result.
  const hasNoResult = new Set(only?.graph.flatMap(({ id, type, isBuilt }) => (type === "model" && !isBuilt ? id : [])));
  const expected = only?.ids.filter((id) => !hasNoResult.has(id)) ?? [];
  return resultsOf(workspace.reply(exit, tail.lines), expected, project.folder.path);
}

/** A config may read the clock, so a parse serves one run, as it does under `dbt build`. */
function parseKeyOf({ files, connection, target }: StoredProject, ctx: Context): string {
  const { url, dagId, runId, dueAt } = unrecorded(ctx);
  const identity = [url, dagId, runId, dueAt, connection, target, [...files]];
  return createHash("sha256").update(JSON.stringify(identity)).digest("hex");
}
