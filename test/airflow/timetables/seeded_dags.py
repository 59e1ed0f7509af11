"""A DAG file of seeded schedules. It writes what Airflow's own timetables answer for each to answers.json."""

import json
import random
from datetime import timedelta
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pendulum
from airflow.sdk import DAG
from airflow.timetables import events, interval, simple, trigger
from airflow.timetables.base import TimeRestriction
from dateutil.relativedelta import relativedelta
from zonda_airflow import versions

CASES = 400
STEPS = 8
CRONS = [
    *["@hourly", "@daily", "@weekly", "@monthly", "@quarterly", "@yearly"],
    *["*/20 * * * *", "30 * * * *", "0 */2 * * *", "30 2 * * *", "30 1 * * *", "0,30 1-3 * * *", "15 0 * * *"],
    # croniter's dialect
    *["0 6 L * *", "0 6 * * 7", "0 6 * * sat-mon", "0 22-2 * * *", "0 6 * * 1#2", "0 6 * * L5", "0 6 1,15 * mon"],
    *["0 6 */2 * 1-5", "5/25 4 * * *", "0 6 ? * 2", "0 6 * nov-feb *", "0 6 1-31 * 3", "0 6 * * * 30", "0 6 29 2 *"],
]
# Each zone with moments a little before its clocks change.
ZONES = {
    "UTC": ["2028-02-27", "2026-12-30"],
    "America/New_York": ["2026-03-08T03:00", "2026-11-01T02:00"],
    "Europe/Zurich": ["2026-03-28T21:00", "2026-10-24T21:00"],
    "Australia/Lord_Howe": ["2026-04-04T11:00", "2026-10-03T11:00"],
    "America/Santiago": ["2026-04-04T23:00", "2026-09-06T00:00"],
    "Asia/Kathmandu": ["2026-01-30"],
}
DELTAS = [timedelta(minutes=45), timedelta(hours=7), timedelta(days=1), relativedelta(weeks=1), relativedelta(months=1)]


def minutes(rng):
    return timedelta(minutes=15 * rng.randrange(rng.choice([4, 24, 300, 9000])))


def timetable_of(rng, zone, now, start, catchup):
    cron, delta = rng.choice(CRONS), rng.choice(DELTAS)
    reach = {"interval": rng.choice(DELTAS)} if rng.random() < 0.3 else {}
    options = {"timezone": zone, "run_immediately": rng.choice([False, True, timedelta(hours=2)]), **reach}
    dates = [now + rng.choice([-1, 1]) * minutes(rng) for _ in range(6)]
    # Airflow 3.1 takes a month for 30 days here, and with no start 3.3 moves the run at each parse.
    is_steady = catchup or not getattr(delta, "months", 0) or (start and versions.airflow_version() >= (3, 3))
    choices = [
        *[(trigger.CronTriggerTimetable, [cron], options), (interval.CronDataIntervalTimetable, [cron, zone], {})] * 3,
        # With an interval and no catch-up, Airflow drops some ticks of several crons.
        (trigger.MultipleCronTriggerTimetable, rng.sample(CRONS, 2), options if catchup else {"timezone": zone}),
        (trigger.DeltaTriggerTimetable, [delta], reach),
        (interval.DeltaDataIntervalTimetable, [delta if is_steady else DELTAS[0]], {}),
        (events.EventsTimetable, [dates], {"restrict_to_events": rng.random() < 0.5}),
    ]
    kind, args, named = (simple.OnceTimetable, [], {}) if rng.random() < 0.03 else rng.choice(choices)
    return kind(*args, **named), f"{kind.__name__} {args} {named}"


def iso(moment):
    return moment.in_timezone("UTC").format("YYYY-MM-DDTHH:mm:ss.SSS[Z]")


def next_run(timetable, last, bounds, now):
    with (
        mock.patch.object(trigger, "utcnow", lambda: now),
        mock.patch.object(interval, "utcnow", lambda: now),
        mock.patch.object(events.timezone, "utcnow", lambda: now),
        mock.patch.object(trigger, "time", SimpleNamespace(time=now.timestamp)),
    ):
        return timetable.next_dagrun_info(last_automated_data_interval=last and last.data_interval, restriction=bounds)


def steps_of(rng, timetable, bounds, now):
    """Each run is made when it is due. After some, the DAG is paused for a while."""
    last, is_resumed = None, True
    for _ in range(STEPS):
        last = next_run(timetable, last, bounds, now)
        yield {
            "now": iso(now),
            "isResumed": is_resumed,
            "run": last and [iso(each) for each in (last.logical_date, *last.data_interval, last.run_after)],
            "manual": [iso(each) for each in timetable.infer_manual_data_interval(run_after=now)],
        }
        if not last:
            return
        is_resumed = rng.random() < 0.2
        now = max(now, last.run_after) + (minutes(rng) + timedelta(seconds=7) if is_resumed else timedelta())


answers = {}
for seed in range(CASES):
    rng = random.Random(seed)
    zone = rng.choice(list(ZONES))
    now = pendulum.parse(rng.choice(ZONES[zone])) + timedelta(minutes=rng.randrange(-300, 300))
    catchup = rng.random() < 0.4
    start = now.start_of("hour") - rng.choice([1, 1, 1, -1]) * minutes(rng) if catchup or rng.random() < 0.6 else None
    end = (start or now) + 3 * minutes(rng) if rng.random() < 0.2 else None
    timetable, words = timetable_of(rng, zone, now, start, catchup)
    dates = {"start_date": start and start.in_timezone(zone), "end_date": end}
    dag = globals()[f"dag_{seed}"] = DAG(f"seed_{seed}", schedule=timetable, catchup=catchup, **dates)
    steps = list(steps_of(rng, timetable, TimeRestriction(start, end, catchup), now))
    answers[dag.dag_id] = {"words": f"{words} from {start} to {end}, catchup={catchup}", "steps": steps}

Path(__file__).with_name("answers.json").write_text(json.dumps(answers))
