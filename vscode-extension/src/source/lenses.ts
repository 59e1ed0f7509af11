import type { Counts } from "@zonda/ui/graph/status.ts";
import { fromNow } from "@zonda/ui/kit/time.tsx";
import { CodeLens, type CodeLensProvider, type Command, languages, Range, type TextDocument, window } from "vscode";
import { Changing } from "../changing.ts";
import { opening } from "../opening.ts";
import { withoutIcons } from "../plain-text.ts";
import type { Live } from "../servers/live.ts";
import type { Run } from "../servers/reads.ts";
import type { Servers } from "../servers/servers.ts";
import { together } from "../servers/task-outcomes.ts";
import { describeOutcome, LOOKS, type Outcome } from "../states.ts";
import type { Outlines } from "./outlines.ts";
import { type DagTarget, sitesIn, type TaskTarget } from "./sites.ts";
import { lineFollower } from "./source-text.ts";

/** Times such as "in 5 minutes" go stale. */
const CLOCK_MS = 30_000;

/** What stands above each DAG and each task in the editor. */
export class Lenses extends Changing implements CodeLensProvider {
  readonly onDidChangeCodeLenses = this.onChange;
  readonly #servers: Servers;
  readonly #outlines: Outlines;

  constructor(servers: Servers, outlines: Outlines) {
    super();
    this.#servers = servers;
    this.#outlines = outlines;
    for (const on of [servers.onChange, outlines.onChange, window.onDidChangeVisibleTextEditors]) {
      this.own(on(() => this.#followShownRuns()));
    }
    const clock = setInterval(this.changed, CLOCK_MS);
    this.own({ dispose: () => clearInterval(clock) });
    this.own(
      languages.registerCodeLensProvider({ scheme: "file", pattern: "**/*.{ts,mts,cts,tsx,js,mjs,cjs,jsx}" }, this),
    );
  }

  provideCodeLenses(document: TextDocument): CodeLens[] {
    const live = this.#servers.session?.live;
    const followers = new Map<string, ReturnType<typeof lineFollower>>();
    return sitesIn(document.uri.fsPath, this.#outlines.all).flatMap(({ line, text, dags, tasks }) => {
      const follow = followers.get(text) ?? lineFollower(text, document.getText());
      followers.set(text, follow);
      const now = follow(line);
      if (now === undefined) return [];
      const shown = [...this.#ofDags(dags, live), ...ofTasks(tasks, live)];
      return shown.map((command) => new CodeLens(new Range(now, 0, now, 0), spaced(command)));
    });
  }

  #ofDags(dags: DagTarget[], live: Live | undefined): Command[] {
    const [first, second] = dags;
    if (!first) return [];
    const where = withoutIcons(this.#servers.session?.server.where ?? "");
    const more = second ? "…" : "";
    const run = { title: `$(play) Run${where}${more}`, command: "zonda.runFromSource", arguments: [dags] };
    const graph = { title: `$(type-hierarchy-sub) Graph${more}`, command: "zonda.graphFromSource", arguments: [dags] };
    return [...(live?.role === "viewer" ? [] : [run]), graph, ...(live && !second ? standing(first, live) : [])];
  }

  #followShownRuns(): void {
    const live = this.#servers.session?.live;
    const sites = window.visibleTextEditors.flatMap(({ document }) => sitesIn(document.uri.fsPath, this.#outlines.all));
    live?.followed.want(
      this,
      sites.flatMap(({ tasks }) => runOf(tasks, live) ?? []),
    );
    this.changed();
  }
}

function standing({ dagId }: DagTarget, live: Live): Command[] {
  const [dag, run] = [live.dags.get(dagId), live.latestRun(dagId)];
  if (!dag) return [{ title: `Not on ${withoutIcons(live.server.name)}`, command: "" }];
  const ago = run?.endedAt ? ` ${fromNow(run.endedAt, Date.now())}` : "";
  const last = run
    ? opening({ view: "run", dagId, runId: run.runId }, `${titleOf({ state: run.state })}${ago}`)
    : { title: "No runs yet", command: "" };
  const due = dag.nextDueAt && `$(calendar) Next run ${fromNow(dag.nextDueAt, Date.now())}`;
  const next = dag.paused && dag.schedule ? "$(debug-pause) Paused" : due;
  return next ? [last, opening({ view: "dag", dagId, tab: "schedule" }, next)] : [last];
}

function ofTasks(tasks: TaskTarget[], live: Live | undefined): Command[] {
  if (tasks.length === 0) return [];
  const debug = {
    title: `$(debug-alt-small) Debug${tasks.length > 1 ? "…" : ""}`,
    command: "zonda.debugFromSource",
    arguments: [tasks],
  };
  const run = live && runOf(tasks, live);
  const followed = run && live.followed.tasksOf(run);
  const outcomes = tasks.flatMap(({ taskId }) => followed?.get(taskId) ?? []);
  const counts: Counts = {};
  for (const { state } of outcomes) counts[state] = (counts[state] ?? 0) + 1;
  const outcome = outcomes.length > 1 ? together(counts) : outcomes[0];
  const telling = outcomes.find(({ state }) => state === outcome?.state);
  if (!run || !outcome || !telling) return [debug];
  return [
    debug,
    opening({ view: "run", dagId: run.dagId, runId: run.runId, task: { taskId: telling.taskId } }, titleOf(outcome)),
  ];
}

/** A line that defines tasks of several DAGs has no one last run. */
function runOf([first, ...rest]: TaskTarget[], live: Live): Run | undefined {
  return first && rest.every(({ dagId }) => dagId === first.dagId) ? live.latestRun(first.dagId) : undefined;
}

/** VS Code trims the space after an icon, unless something invisible comes first. */
function spaced(command: Command): Command {
  return { ...command, title: command.title.replace(/^(\$\(\S+\)) /, "$1\u200b ") };
}

function titleOf(outcome: Outcome): string {
  return `$(${LOOKS[outcome.state].icon}) ${describeOutcome(outcome)}`;
}
