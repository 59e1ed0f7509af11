"""A custom timetable is code, which no server runs. So it is asked at load for its runs of the years to come."""

from __future__ import annotations

from typing import Any

import pendulum
from airflow.timetables.base import DagRunInfo, TimeRestriction

from ..request import Json
from .values import asset

YEARS_AHEAD = 5
# One more than a schedule may list.
_MOST_RUNS = 10_001
_SAMPLES = 40


def tabulate(timetable: Any, bounds: TimeRestriction) -> dict[str, Json]:
    """Its runs with catch-up, and samples of what it does without that and for manual runs. Instants are in ms."""
    if getattr(timetable, "partitioned", False):
        return {"needs": "partitions"}
    if asset(timetable.asset_condition)["kind"] != "other":
        return {"needs": "assets"}
    now = pendulum.now("UTC")
    # Whole years, so that the list is the same at each load.
    horizon = max(now, bounds.earliest or now).start_of("year").add(years=YEARS_AHEAD + 1)

    def after(last: DagRunInfo | None, *, catchup: bool) -> Any:
        restriction = TimeRestriction(bounds.earliest, bounds.latest, catchup)
        interval = last and last.data_interval
        return timetable.next_dagrun_info(last_automated_data_interval=interval, restriction=restriction)

    runs: list[Any] = []
    run = after(None, catchup=True)
    while run and len(runs) < _MOST_RUNS:
        runs.append(run)
        if run.run_after >= horizon:
            break
        run = after(run, catchup=True)
    manual = [each.run_after.add(minutes=97 * index) for index, each in enumerate(runs[:_SAMPLES])]
    past = [each for each in runs if each.run_after <= now]
    return {
        "now": _ms(now),
        "runs": [_run(each) for each in runs],
        "goesOn": bool(run),
        "again": [_run(after(last, catchup=True)) for last in [None, *runs][: min(len(runs), _SAMPLES)]],
        "first": _run(after(None, catchup=False)),
        "later": [[_run(last), _run(after(last, catchup=False))] for last in past[:3] + past[-3:]],
        "manual": [[_ms(at), *map(_ms, timetable.infer_manual_data_interval(run_after=at))] for at in manual],
    }


def _run(run: Any) -> Json:
    return run and [_ms(run.data_interval.start), _ms(run.data_interval.end), _ms(run.run_after)]


def _ms(moment: pendulum.DateTime) -> int:
    return round(moment.timestamp() * 1000)
