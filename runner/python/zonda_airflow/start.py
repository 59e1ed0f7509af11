"""The fork server's start: it imports Airflow once, with no database and no file of Airflow's own."""

from __future__ import annotations

import os
import socket
import sys
from pathlib import Path

from . import channel, folder, fork_server, logs, stopping, subprocesses, versions


def main(users_folder: str) -> None:
    """A folder is given only if Airflow can't be imported without its modules."""
    stopping.ignore_signals_for_worker()
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    control = channel.Connection(socket.socket(fileno=3))
    if refusal := versions.refusal():
        control.send({"type": "refused", "message": refusal})
        return
    if users_folder:
        sys.path += folder.import_paths(Path(users_folder))
    _put_programs_on_path()
    _import_airflow()
    from . import call, supervisor_comms, warm_up

    warm_up.import_what_calls_use()
    supervisor_comms.install()
    stopping.keep_airflows_handler()
    subprocesses.observe()
    fork_server.serve(control, call.serve)


def _put_programs_on_path() -> None:
    """Airflow is started from an activated environment, so its tasks expect that one's `python`, `dbt` and so on."""
    programs, path = os.path.dirname(sys.executable), os.get_exec_path()
    if programs not in path:
        os.environ["PATH"] = os.pathsep.join([programs, *path])


def _import_airflow() -> None:
    os.environ["_AIRFLOW_PROCESS_CONTEXT"] = "client"
    # Or else Airflow's example plugins would listen to every task.
    os.environ["AIRFLOW__CORE__LOAD_EXAMPLES"] = "False"
    # With this, importing Airflow does not yet initialize it.
    os.environ["_AIRFLOW__AS_LIBRARY"] = "1"
    from airflow import settings

    del os.environ["_AIRFLOW__AS_LIBRARY"]
    settings.configure_orm = lambda *_, **__: None
    settings.configure_logging = logs.configure  # type: ignore[attr-defined]
    # Each folder has its own, which is imported when a fork enters that folder.
    sys.modules["airflow_local_settings"] = None  # type: ignore[assignment]
    settings.initialize()

    from airflow.models import import_all_models
    from airflow.sdk.execution_time.supervisor import block_orm_access

    # A secrets backend makes a model of each Connection, and SQLAlchemy can make none until it knows them all.
    import_all_models()
    block_orm_access()
