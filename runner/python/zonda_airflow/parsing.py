"""From a DAG file to its DAGs. Airflow's own `DagBag` would keep only the text of an error, and not its line."""

from __future__ import annotations

import importlib.machinery
import importlib.util
import sys
from collections.abc import Callable
from pathlib import Path

from airflow import settings
from airflow.exceptions import AirflowClusterPolicySkipDag
from airflow.sdk import DAG
from airflow.sdk._shared.timezones import timezone
from airflow.sdk.definitions._internal.contextmanager import DagContext
from airflow.utils.file import get_unique_dag_module_name


def parse_file(folder: Path, file: str, on_check: Callable[[DAG], None] = lambda _: None) -> dict[str, DAG]:
    """Runs a file, which is given from the DAG folder. Its DAGs are checked, and the cluster policies applied."""
    dags: dict[str, DAG] = {}
    for dag in _import_dags(str(folder / "dags" / file)):
        dag.relative_fileloc = file
        on_check(dag)
        try:
            _admit(dag)
        except AirflowClusterPolicySkipDag:
            continue
        dags[dag.dag_id] = dag
    return dags


def _import_dags(path: str) -> list[DAG]:
    name = get_unique_dag_module_name(path)
    loader = importlib.machinery.SourceFileLoader(name, path)
    spec = importlib.util.spec_from_file_location(name, path, loader=loader)
    assert spec
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    DagContext.current_autoregister_module_name = name
    try:
        loader.exec_module(module)
        found = DagContext.autoregistered_dags | {
            (dag, module) for dag in vars(module).values() if isinstance(dag, DAG)
        }
    finally:
        DagContext.current_autoregister_module_name = None
        DagContext.autoregistered_dags.clear()
    for dag, _ in found:
        dag.fileloc = path
    return sorted((dag for dag, _ in found), key=lambda dag: dag.dag_id)


def _admit(dag: DAG) -> None:
    dag.validate()
    dag.check_cycle()
    dag.resolve_template_files()
    dag.last_loaded = timezone.utcnow()
    settings.dag_policy(dag)
    for task in dag.tasks:
        settings.task_policy(task)
