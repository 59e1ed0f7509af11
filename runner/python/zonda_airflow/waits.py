"""What a task waits for when its process ends, and how it goes on. runner/src/airflow/waits/pause.ts has the shapes."""

from __future__ import annotations

from datetime import datetime, timedelta, timezone
from pkgutil import resolve_name
from typing import Any

from . import versions
from .exact_json import escape, unescape
from .request import Json

_TEMPORAL = "airflow.providers.standard.triggers.temporal"
_TIME_TRIGGERS = (f"{_TEMPORAL}.DateTimeTrigger", f"{_TEMPORAL}.TimeDeltaTrigger")
_HUMAN_TRIGGER = "airflow.providers.standard.triggers.hitl.HITLTrigger"


def run_context(resume: Json) -> dict[str, Any]:
    """The fields of `TIRunContext` that say where the task left off."""
    if "method" not in resume:
        return {"task_reschedule_count": resume.get("pokes", 0)}
    added = unescape(resume.get("added", {}))
    if answered_at := added.get("event", {}).get("responded_at"):
        added["event"]["responded_at"] = _instant(answered_at)
    kwargs = versions.with_kwargs(unescape(resume.get("kwargs")), added)
    return {"task_reschedule_count": resume.get("pokes", 0), "next_method": resume["method"], "next_kwargs": kwargs}


def pause_of(ti: Any, message: Any) -> Json:
    """Of the message with which Airflow's task runner ended. None unless the task waits."""
    kind = getattr(message, "type", None)
    if kind == "RescheduleTask":
        return {"type": "reschedule", "at": message.reschedule_date.isoformat()}
    if kind == "AwaitInputTask":
        following = {"method": message.next_method, "kwargs": escape(message.next_kwargs)}
        return {"type": "input", "next": following, "timeoutAt": _after(message.timeout)}
    if kind != "DeferTask":
        return None
    sent = message.model_dump(mode="json")
    trigger_kwargs, next_kwargs = sent["trigger_kwargs"], sent["next_kwargs"]
    return _deferral(ti, message.classpath, trigger_kwargs, message.next_method, next_kwargs, message.trigger_timeout)


def start_from_trigger(ti: Any, context: Any) -> Json:
    """The pause of a task whose `execute` is never called. None for any other, and when it is resumed."""
    task = ti.task
    if not versions.starts_from_trigger() or ti._ti_context_from_server.next_method:
        return None
    if task.start_from_trigger is not True or not (start := task.start_trigger_args):
        return None
    kwargs = dict(start.trigger_kwargs or {})
    trigger = resolve_name(start.trigger_cls)(**kwargs)
    trigger.task_instance = ti
    trigger.render_template_fields(context=context)
    kwargs.update({name: getattr(trigger, name) for name in trigger.template_fields})
    timeout = min((each for each in (start.timeout, task.execution_timeout) if each is not None), default=None)
    trigger_kwargs, next_kwargs = (versions.with_kwargs(None, each) for each in (kwargs, start.next_kwargs or {}))
    return _deferral(ti, start.trigger_cls, trigger_kwargs, start.next_method, next_kwargs, timeout)


def _deferral(
    ti: Any, classpath: str, trigger_kwargs: Json, method: str, next_kwargs: Json, timeout: timedelta | None
) -> Json:
    pause = {"next": {"method": method, "kwargs": escape(next_kwargs)}, "timeoutAt": _after(timeout)}
    if classpath == _HUMAN_TRIGGER:
        deadline = versions.read_kwargs(trigger_kwargs)["timeout_datetime"]
        return {**pause, "type": "input", "timeoutAt": deadline and deadline.isoformat()}
    if classpath in _TIME_TRIGGERS:
        trigger = resolve_name(classpath)(**versions.read_kwargs(trigger_kwargs))
        moment = _instant(trigger.moment.isoformat())
        following = {"method": method, "kwargs": escape(versions.with_kwargs(next_kwargs, {"event": moment}))}
        return {**pause, "type": "time", "at": moment.isoformat(), "next": following, "ends": trigger.end_from_trigger}
    instance = {
        **{name: getattr(ti, name) for name in ("dag_id", "task_id", "run_id", "try_number", "map_index")},
        **{name: str(getattr(ti, name)) for name in ("id", "dag_version_id")},
        **{name: getattr(ti.task, name) for name in ("queue", "pool_slots", "priority_weight")},
    }
    trigger = {"classpath": classpath, "kwargs": escape(trigger_kwargs), "instance": instance}
    return {**pause, "type": "trigger", "trigger": trigger}


def _after(timeout: timedelta | None) -> str | None:
    return None if timeout is None else (datetime.now(timezone.utc) + timeout).isoformat()


def _instant(text: str) -> datetime:
    return datetime.fromisoformat(text.replace("Z", "+00:00")).astimezone(timezone.utc)
