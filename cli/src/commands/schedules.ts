import { SCHEDULE, scheduleJson, unpauseAdvice } from "../remote/schedule.ts";
import { connect } from "../remote/server.ts";
import { printJson, screenFor, stdout } from "../terminal/screen.ts";
import { indent, inline, paint } from "../terminal/text.ts";
import type { JsonOption } from "../usage/options.ts";

export async function listNextRuns(id: string, { json, count }: JsonOption & { count: number }): Promise<void> {
  const [client, screen] = [connect(), screenFor({ json })];
  const [{ dag }, runs] = await Promise.all([
    client.query({ dag: { __args: { id }, ...SCHEDULE, awaitedAssets: { description: true } } }),
    client.nextRuns(id, { count }),
  ]);
  if (json) printJson(runs);
  else {
    const none =
      dag.schedule && dag.schedule.kind !== "assets" ? "No more runs are to come." : "No run has a set time.";
    stdout.print(`${paint("bold", inline(id))}  ${inline(dag.schedule?.description ?? "No schedule")}`);
    stdout.print(indent(runs.map(({ coverage }) => coverage).join("\n") || none));
    if (dag.awaitedAssets) stdout.print(indent(`It waits for updates to ${inline(dag.awaitedAssets.description)}.`));
  }
  if (dag.schedule && dag.paused) screen.print(paint("yellow", `It is paused. ${unpauseAdvice(id)}`));
}

export async function setPaused(id: string, paused: boolean, { json }: JsonOption): Promise<void> {
  const client = connect();
  await (paused ? client.pause(id) : client.unpause(id));
  const nextRuns = { __args: { count: 1 }, coverage: true };
  const { dag } = await client.query({ dag: { __args: { id }, ...SCHEDULE, nextRuns } });
  if (json) return printJson({ dagId: id, ...scheduleJson(dag) });

  const [next] = dag.nextRuns;
  const consequence = !dag.schedule
    ? "It has no schedule, so this changes nothing yet."
    : paused
      ? "Runs under way go on, and it can still be triggered."
      : next && `Its next run ${next.coverage.replace(/^for/, "is for")}.`;
  stdout.print(`${paused ? "Paused" : "Unpaused"} ${paint("bold", inline(id))}. ${consequence ?? ""}`.trim());
}
