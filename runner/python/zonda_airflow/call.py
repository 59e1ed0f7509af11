"""One call, in a process that was forked for it."""

from __future__ import annotations

import atexit
import importlib
import os
import sys
from contextlib import suppress
from pathlib import Path

from airflow.sdk import DAG
from airflow.sdk.definitions._internal.dag_parsing_context import _airflow_parsing_context_manager

from . import channel, failures, folder, fork_server, holding, parsing, stopping, subprocesses
from .request import Json, Request


def serve() -> None:
    call = channel.current().receive()
    if call["name"] == "hold":
        holding.get_ready(call)
        fork_server.serve(channel.current(), serve)
    stopping.let_forks_be_ended()
    pid = os.getpid()
    imports: list[str] = []
    try:
        with stopping.listening():
            result = {"type": "returned", "value": _run(call, imports)}
    except BaseException as error:
        result = _failed(error)
    # The user's code has forked, and come back here in both processes.
    if os.getpid() != pid:
        os._exit(0)
    _finish({"type": "failure", "failure": stopping.failure} if stopping.failure else result, imports)


def _run(call: Json, imports: list[str]) -> Json:
    path = Path(call["folder"])
    module = importlib.import_module(f"{__package__}.calls.{call['name']}")
    folder.enter(path)
    context = call.get("parsingContext", {})
    with _airflow_parsing_context_manager(context.get("dagId"), context.get("taskId")):
        dags = _dags_of(path, call["file"], imports) if "file" in call else {}
    return module.run(Request(input=call.get("input"), folder=path, file=call.get("file"), dags=dags))


def _dags_of(path: Path, file: str, imports: list[str]) -> dict[str, DAG]:
    if (held := holding.held_dags()) is not None:
        return held
    with holding.noting_imports(imports):
        return parsing.parse_file(path, file)


def _failed(error: BaseException) -> Json:
    return {"type": "failure", "failure": failures.failure_of(error)}


def _finish(result: Json, imports: list[str]) -> None:
    atexit._run_exitfuncs()
    for stream in (sys.stdout, sys.stderr):
        with suppress(Exception):
            stream.flush()
    done = {"type": "done", "hasChildren": subprocesses.are_left(), "imports": imports}
    # The worker waits for the end of the output, which would otherwise come only once this process has been freed.
    os.closerange(1, 3)
    try:
        channel.send({**done, "result": result})
    except (TypeError, ValueError) as error:
        channel.send({**done, "result": _failed(error)})
    # The worker kills it, and can trace its children to it until then.
    with suppress(EOFError):
        channel.current().answer_to(-1)
