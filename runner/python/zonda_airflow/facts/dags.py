"""A DAG, with its groups and params."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import pendulum
from airflow import settings
from airflow.configuration import conf
from airflow.sdk.definitions.taskgroup import MappedTaskGroup, TaskGroup
from airflow.timetables.base import TimeRestriction

from ..request import Json
from .sources import source_of
from .tasks import mapped_over, task_facts
from .timetables import timetable_facts, zone
from .values import instant, milliseconds, present, text


def dag_facts(dag: Any) -> Json:
    groups = list(_groups_in(dag.task_group))
    parents = {child_id: group.group_id for group in groups for child_id in group.children}
    bounds = _bounds(dag)
    paused = dag.is_paused_upon_creation
    return present(
        id=dag.dag_id,
        source=source_of(dag),
        description=dag.description,
        displayName=dag.dag_display_name,
        docs=dag.doc_md,
        tags=sorted(text(tag) or "" for tag in dag.tags),
        timezone=zone(dag.timezone),
        timetable=timetable_facts(dag.timetable, bounds),
        start=instant(bounds.earliest),
        end=instant(bounds.latest),
        catchup=bool(dag.catchup),
        paused=conf.getboolean("core", "dags_are_paused_at_creation") if paused is None else bool(paused),
        params=[_param(name, dag.params.get_param(name)) for name in dag.params],
        maxActiveRuns=dag.max_active_runs,
        maxActiveTasks=dag.max_active_tasks,
        maxConsecutiveFailedRuns=dag.max_consecutive_failed_dag_runs,
        maxRetryDelayMs=milliseconds(conf.getint("core", "max_task_retry_delay", fallback=86_400)),
        failFast=dag.fail_fast,
        timeoutMs=milliseconds(dag.dagrun_timeout),
        callbacks=[name for name in ("success", "failure") if getattr(dag, f"on_{name}_callback")],
        optionsSet=_options_set(dag),
        labels=[
            [up, down, info["label"]]
            for up, downs in dag.edge_info.items()
            for down, info in downs.items()
            if info.get("label")
        ],
        groups=[_group(group, parents.get(group.group_id)) for group in groups],
        tasks=[task_facts(task, parents.get(task.task_id)) for task in dag.tasks],
    )


def _options_set(dag: Any) -> list[str]:
    names = [name for name in ("deadline", "access_control", "allowed_run_types") if getattr(dag, name, None)]
    hook: Any = settings.task_instance_mutation_hook
    return names if hook.is_noop else [*names, "task_instance_mutation_hook"]


def _bounds(dag: Any) -> TimeRestriction:
    """The schedule lasts for as long as the DAG or any of its tasks does."""
    starts = [each.start_date for each in (dag, *dag.tasks) if each.start_date]
    ends = [task.end_date for task in dag.tasks]
    end = max(filter(None, [*ends, dag.end_date]), default=None) if all(ends) else dag.end_date
    start = min(starts, default=None)
    return TimeRestriction(start and pendulum.instance(start), end and pendulum.instance(end), dag.catchup)


def _groups_in(parent: TaskGroup) -> Iterator[Any]:
    for child in parent.children.values():
        if isinstance(child, TaskGroup):
            yield child
            yield from _groups_in(child)


def _group(group: Any, parent_id: str | None) -> Json:
    return present(
        id=group.group_id,
        parent=parent_id,
        source=source_of(group),
        displayName=group.group_display_name or None,
        docs=getattr(group, "doc_md", None) or group.tooltip or None,
        mappedOver=mapped_over(group) if isinstance(group, MappedTaskGroup) else None,
    )


def _param(name: str, param: Any) -> Json:
    has_default = type(param.value).__name__ != "ArgNotSet"
    default = {"default": param.value} if has_default else {}
    return {**present(name=name, description=text(param.description), schema=param.schema), **default}
