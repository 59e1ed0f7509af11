"""The `ti` of a call, from what runner/src/airflow/tasks/task-input.ts sends."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from airflow.configuration import conf
from airflow.sdk import DAG, Asset
from airflow.sdk._shared.secrets_masker import _secrets_masker
from airflow.sdk.api.datamodels._generated import DagRun, TaskInstanceState, TIRunContext
from airflow.sdk.definitions.asset import AssetRef
from airflow.sdk.execution_time.task_runner import RuntimeTaskInstance
from pydantic_core import to_jsonable_python

from . import channel, lone_operator, versions
from .exact_json import escape, unescape
from .request import Json, Request


def dag_of(request: Request) -> DAG:
    dag_id = request.input["dag_id"]
    if "operator" in request.input:
        return lone_operator.dag_with(dag_id, request.input["ti"]["task_id"], request.input["operator"])
    if dag_id not in request.dags:
        raise _changed(f'The file {request.file} had a DAG "{dag_id}"')
    return request.dags[dag_id]


def node_of(request: Request) -> Any:
    """The task, or the mapped group, that the call is about."""
    dag, node_id = dag_of(request), request.input["ti"]["task_id"]
    if (node := dag.task_dict.get(node_id) or dag.task_group_dict.get(node_id)) is None:
        raise _changed(f'The DAG "{dag.dag_id}" had a task "{node_id}"')
    return node


def begin(request: Request, **more_context: Any) -> RuntimeTaskInstance:
    """`more_context` is added to what Airflow's server would say of the attempt."""
    given, task = unescape(request.input), node_of(request)
    if options := given.get("options"):
        task.retries = options["retries"]
        task.execution_timeout = options["timeout_ms"] and timedelta(milliseconds=options["timeout_ms"])
    known_assets = [*_assets_referred_to(task, request.dags.values()), *_assets_known_to(task.dag)]
    assets = {asset.uri: _described(asset) for asset in known_assets}
    channel.ask(
        {
            "type": "TaskBegan",
            "max_map_length": conf.getint("core", "max_map_length", fallback=1024),
            "sensitive_names": list(_secrets_masker().sensitive_variables_fields),
            "assets": list(assets.values()),
        }
    )
    run: Json = {**given["dag_run"], "partition_key": None}
    for event in run["consumed_asset_events"]:
        uri = event["asset"]["uri"]
        known = assets.get(uri, {"name": uri, "extra": {}})
        event["asset"] = {"uri": uri, "name": known["name"], "extra": unescape(known["extra"])}
    dag_run = DagRun(**{name: value for name, value in run.items() if name in DagRun.model_fields})
    context = TIRunContext(dag_run=dag_run, **given["context"], **more_context)

    facts = given["ti"]
    ti = RuntimeTaskInstance.model_construct(
        id=UUID(facts["id"]),
        dag_version_id=UUID(facts["dag_version_id"]),
        dag_id=dag_run.dag_id,
        run_id=dag_run.run_id,
        task_id=task.task_id,
        map_index=facts["map_index"],
        try_number=facts["try_number"],
        queue=task.queue,
        state=TaskInstanceState(facts["state"]),
        start_date=datetime.fromisoformat(facts["start_date"]),
        end_date=facts["end_date"] and datetime.fromisoformat(facts["end_date"]),
        max_tries=context.max_tries,
        task=task,
        _ti_context_from_server=context,
    )
    RuntimeTaskInstance.log_url = property(lambda _: facts["log_url"])  # type: ignore[method-assign, assignment]
    versions.prepare_xcoms(ti, context, lambda group_id: channel.ask({"type": "GetMapLength", "task_id": group_id}))
    return ti


def _assets_known_to(dag: DAG) -> Iterator[Asset]:
    """Zonda knows an asset by its URI alone, and Airflow by its name too."""
    for task in dag.tasks:
        yield from _assets_in([*task.inlets, *task.outlets])
    yield from _assets_in([dag.timetable.asset_condition])


def _assets_referred_to(task: Any, dags: Iterable[DAG]) -> list[Asset]:
    """The outlets of the file that the task's inlets name with `Asset.ref`, as the arguments of an `@asset` do."""
    refs = [inlet for inlet in task.inlets if isinstance(inlet, AssetRef)]
    if not refs:
        return []
    outlets = _assets_in(outlet for dag in dags for each in dag.tasks for outlet in each.outlets)
    return [asset for asset in outlets if Asset.ref(name=asset.name) in refs or Asset.ref(uri=asset.uri) in refs]


def _assets_in(conditions: Iterable[Any]) -> Iterator[Asset]:
    for condition in conditions:
        if isinstance(condition, Asset):
            yield condition
        else:
            yield from _assets_in(getattr(condition, "objects", ()))


def _described(asset: Asset) -> Json:
    return {
        "name": asset.name,
        "uri": asset.uri,
        "group": asset.group,
        "extra": escape(to_jsonable_python(asset.extra, fallback=str)),
    }


def _changed(had: str) -> LookupError:
    return LookupError(
        f"{had} when it was loaded, and has none now. "
        "It must make the same tasks every time, whatever the clock or the environment."
    )
