import type { Round } from "./evidence.ts";
import { tally } from "./load/queries.ts";

const SLOW_MS = 10_000;

export interface Verdict {
  rounds: Round[];
  runs: number;
  starts: number;
  /** The names of all that were made. */
  checks: string[];
  /** What broke each check that was broken. */
  broken: Record<string, readonly string[]>;
  /** No check, since on a busy machine a short lease can run out with no fault at all. */
  needlessLosses: string[];
}

export function describeRound({ beganAt, faults, settledMs, flowingMs, lastAwaited }: Round): string {
  const time = new Date(beganAt).toISOString().slice(11, 19);
  const cause = flowingMs > SLOW_MS ? `, after ${lastAwaited.slice(0, 3).join(", ")}` : "";
  return `${time} ${faults.join(", ")}: settled in ${inSeconds(settledMs)}, flowing in ${inSeconds(flowingMs)}${cause}`;
}

/** Its last line is the trial's row for the table in docs/reliability.md. */
export function* describeVerdict(verdict: Verdict, args: string[]): Iterable<string> {
  const { rounds, runs, starts, checks, broken, needlessLosses } = verdict;
  const faults = rounds.flatMap((round) => round.faults);
  for (const [name, times] of tally(faults.toSorted())) yield `hit ${String(times).padStart(3)} ${name}`;
  for (const name of checks) {
    const breaches = broken[name] ?? [];
    yield breaches.length === 0 ? `ok      ${name}` : `BROKEN  ${name} (${breaches.length})`;
    for (const breach of breaches.slice(0, 5)) yield `          ${breach}`;
  }
  yield `Attempts lost though their worker was not harmed: ${needlessLosses.length}`;
  for (const loss of needlessLosses.slice(0, 10)) yield `          ${loss}`;

  const times = rounds.map(({ recoveryMs }) => recoveryMs).toSorted((a, b) => a - b);
  const recoveries = [times[times.length >> 1], times.at(-1)].map((ms) => inSeconds(ms));
  yield `| ${[`\`${args.join(" ")}\``, faults.length, runs, starts, ...recoveries].join(" | ")} |`;
}

function inSeconds(ms = Infinity): string {
  return ms === Infinity ? "(never)" : `${(ms / 1000).toFixed(1)} s`;
}
