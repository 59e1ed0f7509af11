"""The callbacks of a DAG, and those of a task whose own process could not call them."""

from __future__ import annotations

from typing import Any

import structlog
from airflow.sdk.execution_time import task_runner
from airflow.sdk.execution_time.context import set_current_context

from .. import failures, task_instance, versions
from ..request import Json, Request

_log = structlog.get_logger("task")


def run(request: Request) -> Json:
    """Gives the failure of the first of a DAG's callbacks that raised. Airflow calls the others all the same."""
    event, reason = request.input["event"], request.input["reason"]
    if request.input["is_of_task"]:
        _call_for_task(request, event, reason)
        return None
    dag = task_instance.dag_of(request)
    context: Any = {"dag": dag, "run_id": request.input["dag_run"]["run_id"]}
    if request.input["ti"]["task_id"] in dag.task_dict:
        context = task_instance.begin(request).get_template_context()
    context["reason"] = reason
    callbacks = getattr(dag, f"on_{event}_callback") or []
    failure = None
    for callback in callbacks if isinstance(callbacks, list) else [callbacks]:
        try:
            callback(context)
        except Exception as error:
            _log.exception("A callback failed.")
            failure = failure or failures.failure_of(error)
    return failure


def _call_for_task(request: Request, event: Any, reason: str) -> None:
    ti: Any = task_instance.begin(request)
    context = ti.get_template_context()
    error = context["exception"] = Exception(reason) if reason else None
    kind: Any = f"on_{event}_callback"
    with set_current_context(context):
        task_runner._run_task_state_change_callbacks(ti.task, kind, context, _log)
    if ti.task.email and getattr(ti.task, f"email_on_{event}", False):
        versions.send_error_email(ti, context, error, _log)
