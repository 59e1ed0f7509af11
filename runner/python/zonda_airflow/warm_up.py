"""Work that every call would otherwise do for itself, done once before they are forked."""

from __future__ import annotations

import importlib
import os
import pkgutil

from airflow import settings
from airflow.sdk import DAG, task
from airflow.sdk.execution_time import task_runner

from . import calls

_COMMON = ["operators.bash", "operators.empty", "operators.python", "sensors.time_delta"]


def import_what_calls_use() -> None:
    for module in pkgutil.iter_modules(calls.__path__):
        importlib.import_module(f"{calls.__name__}.{module.name}")
    for name in _COMMON:
        importlib.import_module(f"airflow.providers.standard.{name}")
    # Finds the providers' decorators, and imports Jinja.
    with DAG("warm_up") as dag:
        task(task_id="task")(lambda: None)()
    dag.get_template_env().from_string("{{ 1 }}").render()


def load_plugins_unless_users() -> None:
    """The user's own plugins are code like a DAG file's, so each call loads them."""
    if not os.path.isdir(str(settings.PLUGINS_FOLDER)):
        task_runner.get_listener_manager()  # type: ignore[attr-defined]
