"""The stand-in for `SUPERVISOR_COMMS`, the one object through which Airflow's task runner asks for everything."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import Any

from airflow.sdk.execution_time import comms, task_runner
from pydantic import BaseModel

from . import channel, versions
from .exact_json import escape, unescape
from .request import Json


class SupervisorComms:
    def __init__(self, ask: Callable[[Json], Json]) -> None:
        self._ask = ask

    def send(self, msg: BaseModel) -> Any:
        # Messages go by the names of their classes, since the `type` of some differs between versions.
        answer = self._ask(escape({**msg.model_dump(mode="json"), "type": type(msg).__name__}))
        if answer is None:
            return None
        fields = versions.fit_answer(unescape(answer))
        return getattr(comms, fields.pop("type")).model_validate(fields)

    async def asend(self, msg: BaseModel) -> Any:
        return await asyncio.to_thread(self.send, msg)


def install(ask: Callable[[Json], Json] = channel.ask) -> None:
    task_runner.SUPERVISOR_COMMS = SupervisorComms(ask)  # type: ignore[assignment]
