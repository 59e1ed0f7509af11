"""Tells the worker of the process groups that a call starts, as `BashOperator` does, so that none outlives the call."""

from __future__ import annotations

import functools
import os
import subprocess
from contextlib import suppress
from typing import Any

from . import channel


def observe() -> None:
    start = subprocess.Popen.__init__

    @functools.wraps(start)
    def start_and_report(self: subprocess.Popen[Any], *args: Any, **kwargs: Any) -> None:
        start(self, *args, **kwargs)
        with suppress(ProcessLookupError):
            if os.getpgid(self.pid) == self.pid:
                channel.send({"type": "group", "id": self.pid})

    subprocess.Popen.__init__ = start_and_report  # type: ignore[method-assign]


def are_left() -> bool:
    """Whether this process has a child, which may have started groups of its own."""
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return False
    return True
