"""Forks a process whenever the worker asks, and says how each one ended."""

from __future__ import annotations

import atexit
import gc
import os
import random
import select
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from . import channel
from .request import Json

_generators: list[random.Random] = []


def serve(control: channel.Connection, in_fork: Callable[[], None]) -> NoReturn:
    _generators.extend(each for each in gc.get_objects() if type(each) is random.Random)
    # A collection in a fork would write to every object, and so copy every page.
    gc.freeze()
    woken, wake = os.pipe()
    os.set_blocking(wake, False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    signal.set_wakeup_fd(wake, warn_on_full_buffer=False)
    tokens: dict[int, str] = {}
    orders = control.socket.fileno()
    with suppress(EOFError, ConnectionError):
        control.send({"type": "ready"})
        while True:
            ready = [orders] if control.has_message else select.select([orders, woken], [], [])[0]
            if woken in ready:
                os.read(woken, 4096)
                _report_exits(control, tokens)
            if orders not in ready:
                continue
            order = control.receive()
            if pid := os.fork():
                tokens[pid] = order["token"]
                continue
            signal.set_wakeup_fd(-1)
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            os.close(woken)
            os.close(wake)
            control.socket.close()
            _be_fork(order, in_fork)
    os._exit(0)


def _report_exits(control: channel.Connection, tokens: dict[int, str]) -> None:
    while tokens:
        pid, status = os.waitpid(-1, os.WNOHANG)
        if pid == 0:
            return
        if token := tokens.pop(pid, None):
            control.send({"type": "exited", "token": token, "status": os.waitstatus_to_exitcode(status)})


def _reseed() -> None:
    """Python does this only for the `random` module's own generator, and not for those that packages have made."""
    for generator in _generators:
        generator.seed()
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed()


def _be_fork(order: Json, in_fork: Callable[[], None]) -> NoReturn:
    try:
        os.setsid()
        atexit._clear()
        _reseed()
        channel.belong_to(order["address"], order["token"])
        with channel.connect("output").socket as output:
            os.dup2(output.fileno(), 1)
            os.dup2(output.fileno(), 2)
        in_fork()
    except EOFError:
        pass
    except BaseException:
        traceback.print_exc()
        sys.stderr.flush()
    finally:
        os._exit(1)
