"""Runs triggers side by side, each to its first event, until the worker ends the call. See waits/triggerer.ts."""

from __future__ import annotations

import asyncio
import threading
import traceback
from contextlib import suppress
from datetime import datetime, timezone
from pkgutil import resolve_name
from typing import Any

import greenback
import msgspec
from airflow.sdk.execution_time import comms
from airflow.sdk.execution_time.xcom import XCom
from airflow.triggers.base import BaseTaskEndEvent, BaseTrigger

from .. import channel, trigger_scope, versions
from ..exact_json import escape, unescape
from ..request import Json, Request

# What follows a `yield`, such as acknowledging a message, gets about as long as Airflow's triggerer leaves it.
_AFTER_EVENT_S = 1
_TIDY_S = 30


def run(_: Request) -> Json:
    trigger_scope.install()
    asyncio.run(_serve())


async def _serve() -> None:
    loop = asyncio.get_running_loop()
    running: dict[int, _Running] = {}
    ended = asyncio.Event()

    def obey(order: Json) -> None:
        trigger_id = order["id"]
        if order["type"] == "start":
            running[trigger_id] = _Running(order)
            running[trigger_id].task.add_done_callback(lambda _: running.pop(trigger_id))
        elif trigger_id in running:
            running[trigger_id].stop(order["isWithdrawn"])

    def listen() -> None:
        with suppress(channel.WorkerError, EOFError):
            while True:
                for order in channel.ask({"type": "NextOrders"}):
                    loop.call_soon_threadsafe(obey, order)
        loop.call_soon_threadsafe(ended.set)

    threading.Thread(target=listen, daemon=True).start()
    await ended.wait()


class _Running:
    def __init__(self, order: Json) -> None:
        self._order = order
        self._trigger: Any = None
        self._event: Any = None
        self._is_withdrawn = False
        self._enough = asyncio.Event()
        self.task = asyncio.create_task(self._run())

    def stop(self, is_withdrawn: bool) -> None:
        self._is_withdrawn = is_withdrawn
        self._enough.set()

    async def _run(self) -> None:
        trigger_scope.current.set(self._order["id"])
        await greenback.ensure_portal()
        watching, enough = asyncio.create_task(self._watch()), asyncio.create_task(self._enough.wait())
        await asyncio.wait([watching, enough], return_when=asyncio.FIRST_COMPLETED)
        was_stopped = not watching.done()
        enough.cancel()
        watching.cancel()
        await asyncio.wait([watching])
        if was_stopped and self._event is None and self._owes_kill():
            await self._tidy("on_kill")
        await self._tidy("cleanup")
        try:
            if self._event is not None:
                ending = await asyncio.to_thread(self._ending_of, self._event)
            elif was_stopped:
                ending = {"type": "stopped"}
            else:
                ending = {"type": "failed", "traceback": watching.result()}
        except Exception as error:
            ending = {"type": "failed", "traceback": traceback.format_exception(error)}
        channel.tell({"type": "TriggerEnded", "id": self._order["id"], "ending": ending})

    async def _watch(self) -> list[str]:
        """Gives the reason why there may be no event. A trigger that exits must not take the others with it."""
        try:
            await greenback.ensure_portal()
            self._trigger = self._make()
            async for event in self._trigger.run():
                if self._event is None:
                    self._event = event
                    asyncio.get_running_loop().call_later(_AFTER_EVENT_S, self._enough.set)
        except BaseException as error:
            return traceback.format_exception(error)
        return ["The trigger ended without sending an event."]

    def _make(self) -> Any:
        given, timeout_at = self._order["trigger"], self._order["timeoutAt"]
        trigger = resolve_name(given["classpath"])(**versions.read_kwargs(unescape(given["kwargs"])))
        trigger.trigger_id = self._order["id"]
        trigger.task_instance = versions.trigger_task_instance(given["instance"])
        trigger.timeout_after = timeout_at and datetime.fromisoformat(timeout_at)
        return trigger

    def _owes_kill(self) -> bool:
        """Not for a time-out, nor for a trigger that goes on elsewhere: `on_kill` ends the job that it watches."""
        deadline = getattr(self._trigger, "timeout_after", None)
        is_late = deadline is not None and deadline <= datetime.now(timezone.utc)
        return self._is_withdrawn and not is_late and hasattr(BaseTrigger, "on_kill")

    async def _tidy(self, method: str) -> None:
        try:
            if self._trigger is not None:
                await asyncio.wait_for(greenback.with_portal_run(getattr(self._trigger, method)), _TIDY_S)
        except BaseException:
            traceback.print_exc()

    def _ending_of(self, event: Any) -> Json:
        if not isinstance(event, BaseTaskEndEvent):
            # Airflow carries an event by msgpack, which makes lists of tuples and plain values of enums.
            payload = msgspec.msgpack.decode(comms._new_encoder().encode(event.model_dump()))["payload"]
            kwargs = versions.with_kwargs(unescape(self._order["next"]["kwargs"]), {"event": payload})
            return {"type": "event", "kwargs": escape(kwargs)}
        ti = self._trigger.task_instance
        for key, value in (event.xcoms or {}).items():
            XCom.set(key, value, dag_id=ti.dag_id, task_id=ti.task_id, run_id=ti.run_id, map_index=ti.map_index)
        return {"type": "ends", "state": event.task_instance_state.value, "mayRetry": versions.retries_failed_event()}
