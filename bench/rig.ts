import { type Client, createClient, type RunHandle } from "@zonda/client";
import { isFinished, type RunState } from "@zonda/core/runs";
import { Project, type Zonda } from "../test/support/cli.ts";
import { type Servers, type Size, startServers } from "./sizes.ts";

/** The built `zonda dev` with its default settings, on servers and a project of its own. */
export class Rig implements AsyncDisposable {
  readonly servers: Servers;
  readonly project: Project;
  readonly dev: Zonda;
  readonly client: Client;
  /** In ms, from starting the command until it had loaded the DAGs. */
  readonly startMs: number;

  private constructor(servers: Servers, project: Project, dev: Zonda, client: Client, startMs: number) {
    this.servers = servers;
    this.project = project;
    this.dev = dev;
    this.client = client;
    this.startMs = startMs;
  }

  /** `files` are the project's, by path: DAGs go under `dags/`. */
  static async start(size: Size, files: Record<string, string>, ...devArguments: string[]): Promise<Rig> {
    const servers = await startServers(size);
    const project = await Project.create(files, servers.env);
    try {
      return await Rig.#launch(servers, project, devArguments);
    } catch (error) {
      await project[Symbol.asyncDispose]();
      await servers[Symbol.asyncDispose]();
      throw error;
    }
  }

  static async #launch(servers: Servers, project: Project, devArguments: string[]): Promise<Rig> {
    const began = performance.now();
    const dev = await project.dev(...devArguments);
    await dev.prints(/Loaded|✗/);
    const startMs = performance.now() - began;
    const client = createClient(await project.address());
    // The client would wait for ever for a server that has died.
    void dev.exited.then(() => client.close());
    return new Rig(servers, project, dev, client, startMs);
  }

  /** Another `zonda dev` on the same servers and project, once `dev` is stopped. Disposing of this rig ends it too. */
  startAgain(...devArguments: string[]): Promise<Rig> {
    return Rig.#launch(this.servers, this.project, devArguments);
  }

  get pid(): number {
    return Number(this.dev.process.pid);
  }

  /** Triggers a run, and resolves on hearing that it has ended. */
  async runToEnd(dagId: string, runId: string): Promise<RunHandle> {
    const run = await this.client.trigger(dagId, { runId });
    await this.ended(dagId, runId);
    return run;
  }

  /** How a run ends, heard without following the run itself. */
  async ended(dagId: string, runId: string): Promise<RunState> {
    const runListUpdates = { __args: { filter: { dagId }, latest: 1 }, runs: { runId: true, state: true } };
    for await (const update of this.client.subscribe({ runListUpdates })) {
      const state = update.runListUpdates.runs.find((run) => run.runId === runId)?.state;
      if (state && isFinished(state)) return state;
    }
    throw new Error(`The list of runs ended before "${runId}" did.`);
  }

  /** In ms, from sending the trigger to hearing that the run has ended. Its result is checked after the clock stops. */
  async timeRun(dagId: string, runId: string, expectedTasks: number): Promise<number> {
    const began = performance.now();
    const run = await this.runToEnd(dagId, runId);
    const ms = performance.now() - began;

    const { state, tasks } = await run.result();
    const sound = tasks.filter((task) => task.state === "success" && task.attempts === 1).length;
    if (state === "success" && sound === expectedTasks) return ms;
    throw new Error(
      `${dagId} ended as ${state}, and ${sound} of ${expectedTasks} tasks succeeded at the first attempt.`,
    );
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.project[Symbol.asyncDispose]();
    await this.servers[Symbol.asyncDispose]();
  }
}
