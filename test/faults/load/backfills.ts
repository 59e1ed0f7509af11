// Users backfill one range of days after another. Each asks for a rerun, so one that was doubled would repeat its work.
import { dag } from "zonda";
import { LIMITS_HOLD, tooManyRuns } from "./limits.ts";
import type { Part } from "./part.ts";
import { acknowledged, runsOf, tally } from "./queries.ts";

const DAYS = 3;
const OPEN = `SELECT FROM "Backfill" WHERE "endedAt" IS NULL`;

const dayOf = (date: Date): string => date.toISOString().slice(0, 10);

export const backfills: Part = {
  owed: OPEN,

  dags: ({ common, noted }) => [
    dag("backfills", { ...common, schedule: "@daily" }, (d) => void d.task("day", noted(400))),
  ],

  act: (users) =>
    users.repeat(async (turn) => {
      const day = (offset: number): string => dayOf(new Date(Date.UTC(2000, 0, 1 + turn * DAYS + offset)));
      const range = { start: day(0), end: day(DAYS - 1) };
      const __args = { dagId: "backfills", ...range, concurrency: 2, rerun: true, requestId: `range${turn}` };
      const detail = Array.from({ length: DAYS }, (_, offset) => day(offset)).join(" ");
      await users.send({ action: "backfill", dagId: "backfills", runId: "", detail }, (client, options) =>
        client.mutate({ startBackfill: { __args, id: true } }, options),
      );
      await users.awaitNone(OPEN);
    }),

  checks: {
    *"a backfill runs each of its dates once"(trial) {
      const asked = new Set(acknowledged(trial, "backfill").flatMap(({ detail }) => detail.split(" ")));
      const made = tally(runsOf(trial, "backfills").map(({ logicalDate }) => dayOf(logicalDate)));
      for (const day of new Set([...asked, ...made.keys()])) {
        if (!asked.has(day)) yield `${day} was not asked for`;
        else if (made.get(day) !== 1) yield `${day} has ${made.get(day) ?? 0} runs`;
      }
    },
    [LIMITS_HOLD]: (trial) => tooManyRuns(trial, "backfills", 2),
  },
};
