"""How a call is told to stop. Not by SIGTERM, which a service manager sends to every process to ask for a drain."""

from __future__ import annotations

import os
import signal
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType, SimpleNamespace
from typing import Any

from . import channel, failures
from .request import Json

STOP_SIGNAL = signal.SIGUSR2


class Stopped(BaseException):
    """The worker has told the call to stop."""


failure: Json = None
"""Set once the call is told to stop, with where the user's code was then."""
_owner = os.getpid()
_airflows_handler: Callable[[int, FrameType | None], Any] | None = None


def ignore_signals_for_worker() -> None:
    # With a handler, since the programs that a task starts would inherit SIG_IGN.
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, _ignore)


def own_signals() -> None:
    global _owner
    _owner = os.getpid()


def keep_airflows_handler() -> None:
    """Airflow's task runner would have SIGTERM call the operator's `on_kill`."""
    from airflow.sdk.execution_time import task_runner

    task_runner.signal = SimpleNamespace(SIGTERM=signal.SIGTERM, signal=_keep_handler)  # type: ignore[attr-defined]


@contextmanager
def listening() -> Iterator[None]:
    """Meanwhile a stop calls what Airflow's SIGTERM would, and then raises `Stopped`. At other times it kills."""
    signal.signal(STOP_SIGNAL, lambda _, frame: channel.between_messages(lambda: _stop(frame)))
    try:
        yield
    finally:
        signal.signal(STOP_SIGNAL, signal.SIG_DFL)


def _ignore(number: int, _: FrameType | None) -> None:
    # A process that a task has forked, as `multiprocessing` does, is the task's to end.
    if os.getpid() != _owner:
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)


def _keep_handler(_: int, handler: Callable[[int, FrameType | None], Any]) -> None:
    global _airflows_handler
    _airflows_handler = handler


def _stop(frame: FrameType | None) -> None:
    global failure
    source = failures.position_of_frame(frame)
    failure = {"name": "AbortError", "message": "It was stopped.", **({"source": source} if source else {})}
    users_handler = signal.getsignal(signal.SIGTERM)
    handler = _airflows_handler if users_handler is _ignore else users_handler
    try:
        if callable(handler):
            handler(signal.SIGTERM, frame)
    except Exception:
        traceback.print_exc()
    raise Stopped(failure["message"])
