"""How many elements a mapped task or group has. As in Airflow's scheduler, no function of a `map` is called here."""

from __future__ import annotations

import math
from typing import Any

from airflow.sdk.bases.xcom import BaseXCom
from airflow.sdk.definitions._internal.types import ArgNotSet
from airflow.sdk.definitions.mappedoperator import is_mappable_value
from airflow.sdk.definitions.xcom_arg import ConcatXComArg, MapXComArg, PlainXComArg, ZipXComArg
from airflow.sdk.exceptions import UnmappableXComTypePushed
from airflow.sdk.execution_time import task_runner
from airflow.sdk.execution_time.comms import GetXComCount
from airflow.sdk.execution_time.xcom import XCom

from .. import mapping, task_instance, versions
from ..request import Json, Request


def run(request: Request) -> Json:
    node, run_id = task_instance.node_of(request), request.input["dag_run"]["run_id"]
    versions.allow_declared_classes(node.dag)
    sources: dict[str, Json] = {}

    def length_of(value: Any) -> int:
        if isinstance(value, PlainXComArg):
            source = sources[value.operator.task_id] = _source(value.operator, run_id)
            return int(source["length"])
        if isinstance(value, MapXComArg):
            return length_of(value.arg)
        if isinstance(value, ZipXComArg):
            return (min if isinstance(value.fillvalue, ArgNotSet) else max)(map(length_of, value.args))
        if isinstance(value, ConcatXComArg):
            return sum(map(length_of, value.args))
        return len(value)

    given = mapping.expand_input_of(node).value
    lengths = [length_of(value) for value in (given.values() if isinstance(given, dict) else [given])]
    return {"count": math.prod(lengths) if lengths else 0, "sources": list(sources.values())}


def _source(task: Any, run_id: str) -> Json:
    """`form` says how it is stored, if its elements can be told apart without Python."""
    where = {"key": XCom.XCOM_RETURN_KEY, "dag_id": task.dag_id, "task_id": task.task_id, "run_id": run_id}
    if task.is_mapped:
        count: Any = task_runner.SUPERVISOR_COMMS.send(GetXComCount(**where))
        return {"taskId": task.task_id, "length": count.len, "form": "elements"}
    if (value := XCom.get_one(**where)) is None:
        raise LookupError(f'"{task.task_id}" left no list to map over.')
    if not is_mappable_value(value):
        raise UnmappableXComTypePushed(value)
    form = "list" if XCom is BaseXCom and isinstance(value, list | tuple) else None
    return {"taskId": task.task_id, "length": len(value), "form": form}
