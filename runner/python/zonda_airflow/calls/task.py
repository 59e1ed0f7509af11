"""One attempt of a task, or what is left of one, in Airflow's own task runner."""

from __future__ import annotations

from typing import Any

import structlog
from airflow.configuration import conf
from airflow.sdk.execution_time import task_runner

from .. import channel, failures, mapping, stopping, task_instance, versions, virtualenv_comms, waits
from ..request import Json, Request

_log = structlog.get_logger("task")


def run(request: Request) -> Json:
    ti = task_instance.begin(request, **waits.run_context(request.input["resume"]))
    mapping.read_only_own_elements(ti.task)
    virtualenv_comms.offer_to(ti.task)
    listeners = versions.listeners()
    try:
        listeners.on_starting(component=task_runner.TaskRunnerMarker())
    except Exception:
        _log.exception("A listener failed.")

    context = ti.get_template_context()
    if pause := waits.start_from_trigger(ti, context):
        channel.ask({"type": "TaskEnded", "failure": None, "skips": [], "pause": pause})
        return None
    state, message, error = task_runner.run(ti, context, _log)
    # Whether a stopped attempt has failed is for the planner to say, and it then asks for the callbacks.
    if stopping.failure:
        return None
    ended = {
        "type": "TaskEnded",
        "failure": failures.failure_of(error) if error else None,
        "skips": _skipped_by_element(ti) if state == "success" else [],
        "pause": waits.pause_of(ti, message),
    }
    if channel.ask(ended)["runs_callbacks"]:
        if state == "success" and conf.getboolean("state_store", "clear_on_success", fallback=False):
            channel.ask({"type": "ClearTaskStateStore"})
        context["exception"] = error
        task_runner.finalize(ti, state, context, _log, error)
    return None


def _skipped_by_element(ti: Any) -> list[str]:
    """An element of a map may send no message of what it skips. Airflow's scheduler reads that from an XCom."""
    if ti.map_index < 0 or not ti.task.inherits_from_skipmixin:
        return []
    noted = ti.xcom_pull(key="skipmixin_key", map_indexes=ti.map_index) or {}
    downstream: set[str] = ti.task.downstream_task_ids
    return sorted(
        downstream - set(noted["followed"]) if "followed" in noted else downstream & set(noted.get("skipped", ()))
    )
