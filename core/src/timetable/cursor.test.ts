import fc from "fast-check";
import { DateTime } from "luxon";
import { expect, test } from "vitest";
import { movedPast, newCursor, redeployed, resumed } from "./cursor.ts";
import { readSchedule } from "./read-schedule.ts";
import { runsAhead } from "./runs-ahead.ts";
import { takeRuns } from "./upcoming.ts";

const dag = ({ timezone = "UTC", ...given }) => ({ schedule: readSchedule(given, timezone), timezone });
const march = (dayAndTime) => new Date(`2026-03-${dayAndTime.replace(" ", "T")}Z`);
const short = (date) => date.toISOString().slice(8, 16).replace("T", " ");
const spelled = (run) => `${short(run.logicalDate)} covers ${short(run.intervalStart)} to ${short(run.intervalEnd)}`;

/** Plays a scheduler that is never late, and stores its cursor as JSON. */
class Scheduler {
  made = [];
  constructor(options, now) {
    this.now = now;
    this.cursor = newCursor(dag(options), now);
  }
  runUntil(end) {
    for (let [run] = this.next(1); run && run.dueAt <= end; [run] = this.next(1)) {
      this.now = run.dueAt > this.now ? run.dueAt : this.now;
      this.made.push({ ...run, timezone: this.cursor.timezone });
      this.cursor = JSON.parse(JSON.stringify(movedPast(this.cursor, run)));
    }
    this.now = end;
    return this;
  }
  deploy(options) {
    this.cursor = redeployed(this.cursor, dag(options), this.now);
    return this;
  }
  next(count) {
    return takeRuns(runsAhead(this.cursor, this.now), count);
  }
}

const onThe4th = (options) => new Scheduler(options, march("01 12:00")).runUntil(march("04 12:00"));

test.each([
  ["@daily", "0 18 * * *", "04 18:00 covers 04 00:00 to 05 18:00"],
  ["0 2 * * *", "@daily", "04 00:00 covers 04 02:00 to 05 00:00"],
  ["@daily", "@hourly", "04 11:00 covers 04 00:00 to 04 12:00"],
  ["@hourly", "@daily", "04 12:00 covers 04 12:00 to 05 00:00"],
  ["@daily", { at: "0 15 * * *" }, "04 15:00 covers 04 00:00 to 04 15:00"],
  [{ at: "0 6 * * *" }, { at: "0 9 * * *" }, "05 09:00 covers 04 06:00 to 05 09:00"],
  [{ at: "0 15 * * *" }, { at: "0 9 * * *" }, "04 09:00 covers 03 15:00 to 04 09:00"],
  [{ at: "@daily" }, "@daily", "05 00:00 covers 04 00:00 to 06 00:00"],
])("after a change at noon from %j to %j, %s", (before, after, next) => {
  const start = "2026-01-01";
  const scheduler = onThe4th({ schedule: before, start }).deploy({ schedule: after, start });
  expect(scheduler.next(1).map(spelled)).toEqual([next]);
});

test("a later start leaves out what lies before it", () => {
  const scheduler = onThe4th({ schedule: "@daily" }).deploy({ schedule: "@daily", start: "2026-03-10" });
  expect(scheduler.next(1).map(spelled)).toEqual(["10 00:00 covers 10 00:00 to 11 00:00"]);
});

test("the time of a pause is not added to the first run of a changed schedule", () => {
  const { cursor } = onThe4th({ schedule: "@daily" }).deploy({ schedule: "@hourly" });
  const now = march("20 12:00");
  expect(takeRuns(runsAhead(resumed(cursor, now), now), 1).map(spelled)).toEqual([
    "20 11:00 covers 20 11:00 to 20 12:00",
  ]);
});

test("an outage that outlasts the schedule still runs its last interval", () => {
  const { cursor } = onThe4th({ schedule: "@daily", end: "2026-03-06" });
  expect([...runsAhead(cursor, march("20 12:00"))].map(spelled)).toEqual(["06 00:00 covers 06 00:00 to 07 00:00"]);
});

test("a past date that is added to a list is caught up on", () => {
  const listed = (...days) => ({
    schedule: { dates: days.map((day) => `2026-03-${day}`) },
    start: "2026-01-01",
    catchup: true,
  });
  const scheduler = onThe4th(listed(1, 3, 9))
    .deploy(listed(1, 2, 3, 9))
    .runUntil(march("10 00:00"));
  expect(scheduler.made.map(({ logicalDate }) => logicalDate.getUTCDate())).toEqual([1, 3, 2, 9]);
});

const hoursApart = fc.integer({ min: 1, max: 80 });

function play(changes, common) {
  const options = (change) => ({ ...change, ...common });
  const scheduler = new Scheduler(options(changes[0][0]), march("22 12:10"));
  for (const [change, hours] of changes) {
    scheduler.deploy(options(change)).runUntil(new Date(scheduler.now.getTime() + hours * 3_600_000));
  }
  return scheduler.made;
}

test("whatever deploys change, no logical date repeats and the intervals tile", () => {
  const crons = ["@daily", "30 2 * * *", "0 */6 * * *", "0 9 * * 1-5", "@weekly"];
  const change = fc.record({
    schedule: fc.constantFrom(...crons, ...crons.map((at) => ({ at })), { every: "7h" }),
    timezone: fc.constantFrom("UTC", "Europe/Zurich", "Pacific/Auckland"),
  });
  const changes = fc.array(fc.tuple(change, hoursApart), { minLength: 2, maxLength: 6 });
  const property = fc.property(changes, fc.boolean(), (changes, catchup) => {
    const made = play(changes, { start: march("20 00:00"), catchup });
    for (const [index, run] of made.slice(1).entries()) {
      expect(Number(run.logicalDate)).toBeGreaterThan(Number(made[index].logicalDate));
      expect(Number(run.intervalEnd)).toBeGreaterThan(Number(run.intervalStart));
      expect(run.intervalStart).toEqual(made[index].intervalEnd);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test("a daily DAG that moves to another hour and zone runs each ds once, and its intervals tile", () => {
  const change = fc.record({
    hour: fc.nat(23),
    timezone: fc.constantFrom("UTC", "Europe/Zurich", "America/Los_Angeles", "Pacific/Auckland"),
  });
  const changes = fc.array(fc.tuple(change, hoursApart), { minLength: 1, maxLength: 3 });
  const common = fc.constantFrom({}, { start: "2026-03-20" }, { start: "2026-03-20", catchup: true });
  const property = fc.property(change, changes, change, fc.boolean(), common, (first, changes, last, isAt, common) => {
    const steps = [[first, 30], ...changes, [last, 100]].map(([{ hour, timezone }, hours]) => {
      const cron = `0 ${hour} * * *`;
      return [{ schedule: isAt ? { at: cron } : cron, timezone }, hours];
    });
    const made = play(steps, common);
    const days = made.map(({ logicalDate, timezone }) => DateTime.fromJSDate(logicalDate, { zone: timezone }).ordinal);
    expect(days).toEqual(days.map((_, index) => days[0] + index));
    for (const [index, run] of made.slice(1).entries()) {
      expect(Number(run.logicalDate)).toBeGreaterThan(Number(made[index].logicalDate));
      expect(run.intervalStart).toEqual(made[index].intervalEnd);
    }
  });
  fc.assert(property, { seed: 2, numRuns: 500 });
});

test("a day whose time the old zone has already covered still has its run", () => {
  const scheduler = onThe4th({ schedule: "0 23 * * *", timezone: "America/New_York" });
  expect(scheduler.made.map(spelled).at(-1)).toBe("03 04:00 covers 03 04:00 to 04 04:00");
  expect(scheduler.deploy({ schedule: "0 1 * * *", timezone: "Europe/Zurich" }).next(3).map(spelled)).toEqual([
    "03 04:01 covers 04 04:00 to 04 04:00",
    "04 00:00 covers 04 04:00 to 05 00:00",
    "05 00:00 covers 05 00:00 to 06 00:00",
  ]);
});
