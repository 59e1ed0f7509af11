"""The stand-in for `SUPERVISOR_COMMS`, the one object through which Airflow's task runner asks for everything."""

from __future__ import annotations

import asyncio
from typing import Any

from airflow.sdk.execution_time import comms, task_runner
from pydantic import BaseModel, TypeAdapter

from . import channel
from .exact_json import escape, unescape

_results: TypeAdapter[Any] = TypeAdapter(comms.ToTask)


class SupervisorComms:
    def send(self, msg: BaseModel) -> Any:
        answer = channel.ask(escape(msg.model_dump(mode="json")))
        return None if answer is None else _results.validate_python(unescape(answer))

    async def asend(self, msg: BaseModel) -> Any:
        return await asyncio.to_thread(self.send, msg)


def install() -> None:
    task_runner.SUPERVISOR_COMMS = SupervisorComms()  # type: ignore[assignment]
