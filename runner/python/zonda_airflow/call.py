"""One call, in a process that was forked for it."""

from __future__ import annotations

import atexit
import importlib
import os
import sys
from contextlib import suppress
from pathlib import Path

from airflow.sdk.definitions._internal.dag_parsing_context import _airflow_parsing_context_manager

from . import channel, failures, folder, parsing, stopping, subprocesses, supervisor_comms
from .request import Json, Request


def serve() -> None:
    stopping.own_signals()
    stopping.listen()
    subprocesses.observe()
    supervisor_comms.install()
    pid = os.getpid()
    try:
        result = {"type": "returned", "value": _run(channel.current().receive())}
    except BaseException as error:
        result = _failed(error)
    # The user's code has forked, and come back here in both processes.
    if os.getpid() != pid:
        os._exit(0)
    _finish({"type": "failure", "failure": stopping.failure} if stopping.failure else result)


def _run(call: Json) -> Json:
    path, file, context = Path(call["folder"]), call.get("file"), call.get("parsingContext", {})
    module = importlib.import_module(f"{__package__}.calls.{call['name']}")
    folder.enter(path)
    with _airflow_parsing_context_manager(dag_id=context.get("dagId"), task_id=context.get("taskId")):
        dags = parsing.parse_file(path, file) if file else {}
    return module.run(Request(input=call.get("input"), folder=path, file=file, dags=dags))


def _failed(error: BaseException) -> Json:
    return {"type": "failure", "failure": failures.failure_of(error)}


def _finish(result: Json) -> None:
    stopping.stop_listening()
    atexit._run_exitfuncs()
    for stream in (sys.stdout, sys.stderr):
        with suppress(Exception):
            stream.flush()
    done = {"type": "done", "hasChildren": subprocesses.are_left()}
    # The worker waits for the end of the output, which would otherwise come only when the system has freed this process.
    os.closerange(1, 3)
    try:
        channel.send({**done, "result": result})
    except (TypeError, ValueError) as error:
        channel.send({**done, "result": _failed(error)})
    # The worker kills it, and can trace its children to it until then.
    with suppress(EOFError):
        channel.current().answer_to(-1)
