"""How a call is told to stop. Not by SIGTERM, which a service manager sends to every process to ask for a drain."""

from __future__ import annotations

import os
import signal
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from . import channel, failures
from .request import Json

STOP_SIGNAL = signal.SIGUSR2
_FOR_WORKER = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)


class Stopped(BaseException):
    """The worker has told the call to stop."""


failure: Json = None
"""Set once the call is told to stop, with where the user's code was then."""
_airflows_handler: Callable[[int, FrameType | None], Any] | None = None


def ignore_signals_for_worker() -> None:
    # With a handler, since the programs that a task starts would inherit SIG_IGN.
    for number in _FOR_WORKER:
        signal.signal(number, _ignore)


def let_forks_be_ended() -> None:
    """A process that a task forks is the task's to end, and `multiprocessing` may signal one as soon as it exists."""
    forking = threading.local()

    def hold_back() -> None:
        forking.mask = signal.pthread_sigmask(signal.SIG_BLOCK, _FOR_WORKER)

    def let_through() -> None:
        signal.pthread_sigmask(signal.SIG_SETMASK, forking.mask)

    def in_child() -> None:
        for number in _FOR_WORKER:
            if signal.getsignal(number) is _ignore:
                signal.signal(number, signal.SIG_DFL)
        let_through()

    os.register_at_fork(before=hold_back, after_in_parent=let_through, after_in_child=in_child)


def keep_airflows_handler() -> None:
    """Airflow's task runner would have SIGTERM call the operator's `on_kill`."""
    install = signal.signal

    def install_unless_airflows(number: int, handler: Any) -> Any:
        global _airflows_handler
        if number != signal.SIGTERM or getattr(handler, "__module__", "") != "airflow.sdk.execution_time.task_runner":
            return install(number, handler)
        _airflows_handler = handler
        return signal.getsignal(number)

    signal.signal = install_unless_airflows  # type: ignore[assignment]


@contextmanager
def listening() -> Iterator[None]:
    """Meanwhile a stop calls what Airflow's SIGTERM would, and then raises `Stopped`. At other times it kills."""
    signal.signal(STOP_SIGNAL, lambda _, frame: channel.between_messages(lambda: _stop(frame)))
    try:
        yield
    finally:
        signal.signal(STOP_SIGNAL, signal.SIG_DFL)


def _ignore(*_: object) -> None:
    pass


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
