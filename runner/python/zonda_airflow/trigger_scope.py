"""Many triggers share a process. This ties what each prints and asks to that trigger, in whatever thread it does so."""

from __future__ import annotations

import contextvars
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TextIO

from . import channel, logs, supervisor_comms
from .request import Json

current: contextvars.ContextVar[int | None] = contextvars.ContextVar("zonda_trigger", default=None)


class _Output:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        if text:
            channel.tell({"type": "TriggerText", "id": current.get(), "text": text})
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def install() -> None:
    output: Any = _Output(sys.stdout)
    sys.stdout = sys.stderr = logs.output.stream = output
    supervisor_comms.install(_ask)
    submit, start = ThreadPoolExecutor.submit, threading.Thread.start

    def submit_in_scope(pool: Any, work: Any, /, *args: Any, **kwargs: Any) -> Any:
        return submit(pool, partial(_in_scope, current.get(), work), *args, **kwargs)

    def start_in_scope(thread: Any) -> None:
        thread.run = partial(_in_scope, current.get(), thread.run)
        start(thread)

    ThreadPoolExecutor.submit = submit_in_scope  # type: ignore[method-assign]
    threading.Thread.start = start_in_scope  # type: ignore[method-assign, assignment]


def _in_scope(trigger_id: int | None, work: Any, /, *args: Any, **kwargs: Any) -> Any:
    current.set(trigger_id)
    return work(*args, **kwargs)


def _ask(message: Json) -> Json:
    return channel.ask({"type": "TriggerAsks", "id": current.get(), "message": message})
