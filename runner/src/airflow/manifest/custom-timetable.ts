import { isDeepStrictEqual } from "node:util";
import type { AirflowTiming, Resumption } from "@zonda/core/dags";
import { LIMITS } from "@zonda/core/limits";
import type { CustomTimetableFacts, RunFacts } from "./facts.ts";
import { unsupported } from "./load-error.ts";

type Table = Extract<CustomTimetableFacts, { runs: unknown }>;

const RESUMPTIONS: Resumption[] = ["latest", "coming", "earliest"];

/** Its runs as a list of dates, if that gives every answer that the timetable itself gave. */
export function listedSchedule(
  facts: CustomTimetableFacts,
  catchup: boolean,
): { type: "dates"; dates: string[]; airflow: AirflowTiming } {
  const refuse = (why: string): never => {
    throw unsupported(`The custom timetable ${facts.name}`, why);
  };
  if (!("runs" in facts)) return refuse(`It has ${facts.needs}.`);
  const { runs, goesOn, again, first, later } = facts;
  if (!isDeepStrictEqual(again, runs.slice(0, again.length)))
    refuse("It gives other dates each time that it is asked.");
  if (runs.length > LIMITS.scheduleDates) refuse(`It has over ${LIMITS.scheduleDates} runs to list.`);
  const isInOrder = runs.every((run, index) =>
    run.every((instant, part) => instant > (runs[index - 1]?.[part] ?? -Infinity)),
  );
  if (!isInOrder) refuse("Each run must start, end and be due later than the one before.");

  const resumption = (samples: [RunFacts | undefined, RunFacts | null][]): Resumption => {
    const fits = (each: Resumption): boolean =>
      samples.every(([last, next]) => isDeepStrictEqual(resumed(facts, last, each), next));
    return catchup
      ? "earliest"
      : (RESUMPTIONS.find(fits) ?? refuse("Its dates are others without catch-up than with it."));
  };
  const spans = runs.map(([start, end, due]): [number, number] => [end - start, due - start]);
  const listed = {
    spans,
    first: resumption([[undefined, first]]),
    later: resumption(later),
    ...(goesOn && { goesOn }),
  };
  const manual =
    manualTiming(facts) ?? refuse("A manual run must cover a fixed time, or the latest scheduled interval.");
  return { type: "dates", dates: runs.map(([start]) => new Date(start).toISOString()), airflow: { ...manual, listed } };
}

function resumed({ runs, now }: Table, last: RunFacts | undefined, resumption: Resumption): RunFacts | null {
  const left = runs.filter(([start]) => !last || start > last[0]);
  const chosen = {
    earliest: left[0],
    latest: left.findLast(([, , due]) => due <= now) ?? left[0],
    coming: left.find(([, , due]) => due >= now),
  };
  return chosen[resumption] ?? null;
}

function manualTiming({ runs, manual }: Table): AirflowTiming | undefined {
  const [[, firstStart, firstEnd] = [0, 0, 0]] = manual;
  const ms = firstEnd - firstStart;
  if (manual.every(([date, start, end]) => end === date && end - start === ms)) return { interval: { ms } };
  const takesLatest = manual.every(([date, ...interval]) =>
    isDeepStrictEqual(runs.findLast(([, , due]) => due <= date)?.slice(0, 2), interval),
  );
  return takesLatest ? { restrictToEvents: true } : undefined;
}
