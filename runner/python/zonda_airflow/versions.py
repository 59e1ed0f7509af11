"""Which versions of Airflow are supported, and all that differs between them."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module, metadata
from typing import Any

OLDEST = (3, 1)
NEWEST = (3, 3)


@cache
def airflow_version() -> tuple[int, int]:
    major, minor = re.findall(r"\d+", _installed() or "0.0")[:2]
    return int(major), int(minor)


def refusal() -> str | None:
    """Why this interpreter can't be used. Zonda depends on private parts of Airflow, which any release may change."""
    if OLDEST <= airflow_version() <= NEWEST:
        return None
    found = f"Airflow {_installed()}" if _installed() else "no Airflow"
    return "{} has {}. Zonda works with Airflow {}.{} to {}.{}.".format(sys.executable, found, *OLDEST, *NEWEST)


def scheduler_timetable(timetable: Any) -> Any:
    """Since 3.2, the timetable of a DAG only holds arguments, and another class of the same name works out dates."""
    if airflow_version() < (3, 2):
        return timetable
    from airflow.serialization.encoders import coerce_to_core_timetable

    return coerce_to_core_timetable(timetable)


def _installed() -> str | None:
    for name in ("apache-airflow-core", "apache-airflow"):
        for distribution in metadata.distributions(name=name):
            return distribution.version
    return None


def prepare_xcoms(ti: Any, context: Any, length_of_group: Callable[[str], int]) -> None:
    """Has a task in a mapped group read the XComs of its own copy, and a task outside it those of every copy."""
    allow_declared_classes(ti.task.dag)
    if "upstream_map_indexes" not in type(context).model_fields:
        task_mapping: Any = import_module("airflow.sdk.execution_time.task_mapping")
        # Airflow counts the instances only to divide one count by another. With no nested maps they are equal.
        task_mapping.get_ti_count_for_task = lambda *_: 1
        return
    own = ti.task.get_closest_mapped_task_group()
    groups = {task.task_id: task.get_closest_mapped_task_group() for task in ti.task.upstream_list}
    context.upstream_map_indexes = {
        task_id: None
        if group is None
        else ti.map_index
        if group is own
        else list(range(length_of_group(group.group_id)))
        for task_id, group in groups.items()
    }


_walked: set[int] = set()


def allow_declared_classes(dag: Any) -> None:
    """Lets XComs hold the classes that the DAG's operators declare, where Airflow does."""
    from airflow.sdk.execution_time import task_runner

    register = getattr(task_runner, "_register_deserialization_allowed_classes", None)
    if register and id(dag) not in _walked:
        _walked.add(id(dag))
        register(dag, task_runner.log)


def listeners() -> Any:
    task_runner: Any = import_module("airflow.sdk.execution_time.task_runner")
    return task_runner.get_listener_manager().hook


def send_error_email(ti: Any, context: Any, error: BaseException | None, log: Any) -> None:
    task_runner: Any = import_module("airflow.sdk.execution_time.task_runner")
    if hasattr(task_runner, "_send_error_email_notification"):
        task_runner._send_error_email_notification(ti.task, ti, context, error, log)
    else:
        task_runner._send_task_error_email(ti.task.email, ti, error, log)


def fit_answer(answer: Any) -> Any:
    """Before 3.2, a run has no partition key, and must have a start date."""
    if airflow_version() < (3, 2) and (run := answer.get("dag_run")):
        del run["partition_key"]
        run["start_date"] = run["start_date"] or run["run_after"]
    return answer


def with_kwargs(serialized: Any, added: dict[str, Any]) -> Any:
    """Adds to the serialized arguments of a trigger, or of the method that resumes a task."""
    if airflow_version() >= (3, 2):
        return {**(serialized or {}), **import_module("airflow.sdk.serde").serialize(added)}
    more = json.loads(json.dumps(_base_serialization().serialize(added)))
    return {**more, "__var": {**(serialized["__var"] if serialized else {}), **more["__var"]}}


def read_kwargs(serialized: Any) -> Any:
    if airflow_version() >= (3, 2):
        return import_module("airflow.sdk.serde").deserialize(serialized)
    return _base_serialization().deserialize(serialized)


def _base_serialization() -> Any:
    return import_module("airflow.serialization.serialized_objects").BaseSerialization


def trigger_task_instance(fields: dict[str, Any]) -> Any:
    if airflow_version() >= (3, 2):
        return import_module("airflow.executors.workloads.task").TaskInstanceDTO(**fields)
    return import_module("airflow.executors.workloads").TaskInstance(**fields)


def starts_from_trigger() -> bool:
    """Before 3.3, Airflow ignores `start_from_trigger`, and calls `execute`."""
    return airflow_version() >= (3, 3)


def retries_failed_event() -> bool:
    return airflow_version() >= (3, 3)
