"""Serves Airflow's own socket to the Python that a virtualenv or external Python operator starts."""

from __future__ import annotations

import os
import socket
import sys
import threading
from typing import Any

import msgspec
from airflow.sdk.execution_time import comms, task_runner
from pydantic import TypeAdapter

from .channel import WorkerError


def offer_to(task: Any) -> None:
    operators = sys.modules.get("airflow.providers.standard.operators.python")
    kind = task.operator_class if task.is_mapped else type(task)
    if operators is None or not issubclass(kind, operators._BasePythonVirtualenvOperator):
        return
    ours, theirs = socket.socketpair()
    theirs.set_inheritable(True)
    os.environ["__AIRFLOW_SUPERVISOR_FD"] = str(theirs.detach())
    threading.Thread(target=_serve, args=(ours,), daemon=True).start()


def _serve(connection: socket.socket) -> None:
    connection.settimeout(None)
    messages: TypeAdapter[Any] = TypeAdapter(comms.ToSupervisor)
    stream = connection.makefile("rb")
    while length := stream.read(4):
        request_id, body, *_ = msgspec.msgpack.decode(stream.read(int.from_bytes(length, "big")))
        if body["type"] == "ResendLoggingFD":
            log = sys.stdout.fileno()
            socket.send_fds(connection, [_frame(request_id, body=comms.SentFDs(fds=[log]).model_dump())], [log])
            continue
        try:
            answer = task_runner.SUPERVISOR_COMMS.send(messages.validate_python(body))
            frame = _frame(request_id, body=answer and answer.model_dump(by_alias=True))
        except (WorkerError, ValueError) as error:
            frame = _frame(request_id, error=comms.ErrorResponse(detail={"message": str(error)}).model_dump())
        connection.sendall(frame)


def _frame(request_id: int, **parts: Any) -> bytes:
    return bytes(comms._ResponseFrame(id=request_id, **parts).as_bytes())
