"""A DAG's timetable, as Airflow's scheduler would get it."""

from __future__ import annotations

from datetime import timedelta
from typing import Any

from airflow.timetables.base import TimeRestriction
from airflow.utils.dates import cron_presets
from croniter import croniter  # type: ignore[import-untyped,unused-ignore]
from pendulum import FixedTimezone

from .. import versions
from ..request import Json
from .custom_timetables import tabulate
from .values import asset, instant, milliseconds, present

_RELATIVE = ("years", "months", "days", "hours", "minutes", "seconds", "microseconds")


def timetable_facts(given: Any, bounds: TimeRestriction) -> Json:
    timetable = versions.scheduler_timetable(given)
    timetable.validate()
    kind = type(timetable)
    if not kind.__module__.startswith("airflow.timetables."):
        return {"kind": "custom", "name": kind.__name__, **tabulate(timetable, bounds)}
    crons = [each for each in getattr(timetable, "_timetables", [timetable]) if hasattr(each, "_expression")]
    first = crons[0] if crons else timetable
    immediately = getattr(first, "_run_immediately", None)
    return present(
        kind=kind.__name__,
        crons=[_cron(each._expression) for each in crons],
        timezone=zone(first._timezone) if crons else None,
        delta=_delta(getattr(timetable, "_delta", None)),
        interval=_delta(getattr(first, "_interval", None)),
        runImmediately=milliseconds(immediately) if isinstance(immediately, timedelta) else immediately or None,
        dates=[instant(date) for date in getattr(timetable, "event_dates", ())],
        restrictToEvents=getattr(timetable, "restrict_to_events", None),
        assets=asset(timetable.asset_condition) if kind.__name__.startswith("Asset") else None,
        time=timetable_facts(timetable.timetable, bounds) if hasattr(timetable, "timetable") else None,
    )


def zone(timezone: Any) -> str | int:
    """Its name, or else its offset in seconds."""
    return timezone.offset if isinstance(timezone, FixedTimezone) else str(timezone)


def _cron(expression: str) -> Json:
    fields, nth = croniter.expand(cron_presets.get(expression, expression))
    which = {day: sorted(nth[day], key=str) for day in sorted(nth, key=str)}
    return {"text": expression, "fields": fields, "nthWeekdays": which}


def _delta(delta: Any) -> Json:
    if delta is None or isinstance(delta, timedelta):
        return delta if delta is None else {"ms": milliseconds(delta)}
    years, months, *rest = (getattr(delta, name) for name in _RELATIVE)
    absolute = ("year", "month", "day", "weekday", "hour", "minute", "second", "microsecond")
    return {
        "months": 12 * years + months,
        "ms": milliseconds(timedelta(**dict(zip(_RELATIVE[2:], rest, strict=True)))),
        "absolute": [name for name in absolute if getattr(delta, name) is not None]
        + ["leapdays"] * bool(delta.leapdays),
    }
