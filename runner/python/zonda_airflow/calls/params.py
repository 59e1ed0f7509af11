"""Checks a run's `conf` against its DAG's params, as Airflow does when it makes the run."""

from __future__ import annotations

import copy

from .. import failures, task_instance
from ..exact_json import unescape
from ..request import Json, Request


def run(request: Request) -> Json:
    """Gives the refusal, if there is one."""
    params = copy.deepcopy(task_instance.dag_of(request).params)
    try:
        params.update(unescape(request.input["dag_run"]["conf"]))
        params.validate()
    except Exception as error:
        return failures.failure_of(error)
    return None
