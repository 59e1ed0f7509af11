"""A process's line to the worker: a JSON message a line. runner/src/airflow/python/protocol.ts lists them."""

from __future__ import annotations

import itertools
import json
import os
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .request import Json


class WorkerError(Exception):
    """The worker could not answer."""

    def __init__(self, failure: Json) -> None:
        super().__init__(failure["message"])
        self.name: str = failure["name"]


class Connection:
    def __init__(self, connected: socket.socket) -> None:
        self.socket = connected
        self._received = bytearray()
        self._sending = threading.RLock()
        self._answered = threading.Condition()
        self._answers: dict[int, Json] = {}
        self._reader: int | None = None

    def send(self, message: Json) -> None:
        line = json.dumps(message, allow_nan=False).encode() + b"\n"
        with self._sending:
            self.socket.sendall(line)

    def answer_to(self, ask_id: int) -> Json:
        """One of the waiting threads reads for all, so that a call needs no thread of Zonda's."""
        try:
            with self._answered:
                self._answered.wait_for(lambda: ask_id in self._answers or self._reader is None)
                if ask_id not in self._answers:
                    self._reader = ask_id
            while ask_id not in self._answers:
                answer = self.receive()
                with self._answered:
                    self._answers[answer["id"]] = answer
                    self._answered.notify_all()
            return self._answers.pop(ask_id)
        finally:
            with self._answered:
                if self._reader == ask_id:
                    self._reader = None
                    self._answered.notify_all()

    @property
    def has_message(self) -> bool:
        return b"\n" in self._received

    def receive(self) -> Json:
        searched = 0
        while (end := self._received.find(b"\n", searched)) < 0:
            searched = len(self._received)
            if not (chunk := self.socket.recv(1 << 16)):
                raise EOFError("The worker has gone.")
            self._received += chunk
        line = self._received[:end]
        del self._received[: end + 1]
        return json.loads(line)


_address = ""
_token = ""
_connection: Connection | None = None
_ids = itertools.count()
_postponed: list[Callable[[], None]] | None = None


def belong_to(address: str, token: str) -> None:
    """Says where the worker listens, and the token by which it knows this process and those that it forks."""
    global _address, _token
    _address, _token = address, token


def connect(purpose: str) -> Connection:
    connection = Connection(socket.socket(socket.AF_UNIX))
    # The user's code may have set a default.
    connection.socket.settimeout(None)
    connection.socket.connect(_address)
    connection.socket.sendall(f"{_token} {purpose} {os.getpid()}\n".encode())
    return connection


def current() -> Connection:
    global _connection
    _connection = _connection or connect("channel")
    return _connection


def ask(message: Json) -> Json:
    """Has the call's `answer` serve a message, and raises `WorkerError` if that throws. Threads may ask at once."""
    ask_id = next(_ids)
    with _using() as connection:
        connection.send({"type": "ask", "id": ask_id, "message": message})
        answer = connection.answer_to(ask_id)
    if "failure" in answer:
        raise WorkerError(answer["failure"])
    return answer.get("value")


def tell(message: Json) -> None:
    """Like `ask`, but does not wait."""
    send({"type": "ask", "message": message})


def send(message: Json) -> None:
    with _using() as connection:
        connection.send(message)


def between_messages(act: Callable[[], None]) -> None:
    """For a signal's handler that may use the channel, which the code that it interrupted may be using."""
    if _postponed is None:
        act()
    else:
        _postponed.append(act)


@contextmanager
def _using() -> Iterator[Connection]:
    global _postponed
    postponed: list[Callable[[], None]] = []
    is_main = threading.current_thread() is threading.main_thread()
    try:
        if is_main:
            _postponed = postponed
        yield current()
    finally:
        if is_main:
            _postponed = None
        for act in postponed:
            act()


def _leave_parents_connection() -> None:
    """Two processes on one socket would read each other's answers."""
    global _connection, _postponed
    if _connection:
        _connection.socket.close()
    _connection = _postponed = None


os.register_at_fork(after_in_child=_leave_parents_connection)
