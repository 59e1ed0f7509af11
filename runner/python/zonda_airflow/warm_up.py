"""Work that every call would otherwise do for itself, done once before they are forked."""

from __future__ import annotations

import functools
import importlib
import importlib.util
import os
import pkgutil
import sys
from collections.abc import Iterator
from typing import Any

from airflow import settings
from airflow.sdk import DAG, task
from airflow.sdk.definitions._internal.abstractoperator import AbstractOperator
from airflow.sdk.definitions.mappedoperator import MappedOperator
from airflow.sdk.definitions.taskgroup import MappedTaskGroup
from airflow.sdk.execution_time import task_runner
from airflow.utils import net
from pydantic import JsonValue, TypeAdapter

from . import calls, versions

_COMMON = ["operators.bash", "operators.empty", "operators.python", "sensors.time_delta"]
# What Airflow's task runner imports as it goes, in the versions that have them.
_IMPORTED_LATE = ["airflow.sdk.definitions.asset.metadata", "airflow.sdk.execution_time.task_mapping"]
_WITHOUT_MAPS: set[int] = set()
_find_mapped_downstreams = AbstractOperator._iter_all_mapped_downstreams


def import_what_calls_use() -> None:
    for module in pkgutil.iter_modules(calls.__path__):
        importlib.import_module(f"{calls.__name__}.{module.name}")
    for name in _COMMON:
        importlib.import_module(f"airflow.providers.standard.{name}")
    for name in filter(importlib.util.find_spec, _IMPORTED_LATE):
        importlib.import_module(name)
    # Airflow builds this one anew for each rendered field, which is a third of what a brief task costs.
    task_runner.TypeAdapter = adapter_of = functools.cache(TypeAdapter)  # type: ignore[attr-defined, assignment]
    adapter_of(JsonValue)
    AbstractOperator._iter_all_mapped_downstreams = _mapped_downstreams  # type: ignore[method-assign]
    # Airflow keeps the answer. On macOS a process may not fork once it has used the resolver.
    if sys.platform == "linux":
        net.getfqdn()
    # Finds the providers' decorators, and imports Jinja.
    with DAG("warm_up") as dag:
        task(task_id="task")(lambda: None)()
    dag.get_template_env().from_string("{{ 1 }}").render()


def walk_once(dag: DAG) -> None:
    """Airflow visits every task twice in each attempt, and a fork must copy each page of memory that it visits."""
    versions.allow_declared_classes(dag)
    if not any(
        isinstance(node, MappedOperator | MappedTaskGroup) for node in [*dag.tasks, *dag.task_group_dict.values()]
    ):
        _WITHOUT_MAPS.add(id(dag))


def _mapped_downstreams(self: AbstractOperator) -> Iterator[Any]:
    return iter(()) if id(self.get_dag()) in _WITHOUT_MAPS else _find_mapped_downstreams(self)


def load_plugins_unless_users() -> None:
    """The user's own plugins are code like a DAG file's, so each call loads them."""
    if not os.path.isdir(str(settings.PLUGINS_FOLDER)):
        task_runner.get_listener_manager()  # type: ignore[attr-defined]
