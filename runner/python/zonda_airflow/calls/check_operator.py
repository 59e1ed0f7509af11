"""What is wrong with each of a TypeScript file's operators, as far as their arguments are known. None is executed."""

from __future__ import annotations

import re
from typing import Any

from airflow.sdk import DAG

from .. import lone_operator
from ..failures import failure_of
from ..request import Json, Request

# What Airflow's operators expect of an argument that a run fills in.
_UNKNOWN = "{{ unknown }}"
_ABOUT_NAMES = re.compile("Invalid arguments were passed|missing keyword argument|unexpected keyword argument")


def run(request: Request) -> Json:
    return [_check(each) for each in request.input]


def _check(given: Json) -> Json:
    try:
        kind = lone_operator.operator_class(given["class_path"])
    except Exception as error:
        return {"failure": failure_of(error)}
    arguments = {**lone_operator.value_of(given["arguments"]), **dict.fromkeys(given["unknown"], _UNKNOWN)}
    names = {each.name for each in lone_operator.parameters_of(kind)} - {"args", "kwargs"}
    found: Json = {"names": sorted(names), "skips": bool(getattr(kind, "_can_skip_downstream", False))}
    try:
        with DAG("check", schedule=None):
            task: Any = kind(task_id="check", **arguments)
    except Exception as error:
        is_about_names = _ABOUT_NAMES.search(str(error))
        # It may have refused only a value that stands for an unknown one.
        if is_about_names or not given["unknown"] or arguments.keys() - names:
            return {**found, "failure": failure_of(error), "strangers": sorted(arguments.keys() - names)}
        return found
    return {**found, "skips": task.inherits_from_skipmixin}
