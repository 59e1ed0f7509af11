"""A fork that gets ready for one DAG file, and then serves as the fork server for that file's calls."""

from __future__ import annotations

import importlib
import importlib.machinery
import os
import sys
import sysconfig
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NoReturn

from airflow.sdk import DAG

from . import channel, folder, parsing, repeatable, warm_up
from .request import Json

_dags: dict[str, DAG] | None = None
_warnings: list[tuple[Any, ...]] = []


def get_ready(call: Json) -> None:
    """Imports the packages that the file does. If asked to, it parses the file too, or exits if that is not safe."""
    global _dags
    path, before = Path(call["folder"]), _resources()
    show_warning, warnings.showwarning = warnings.showwarning, lambda *args: _warnings.append(args)
    for name in call["input"]["imports"]:
        importlib.import_module(name)
    if call["input"]["parses"]:
        if hidden := next(filter(_hides_its_calls, call["input"]["imports"]), None):
            _give_up(hidden)
        with repeatable.watch(path, _give_up):
            folder.enter(path)
            _dags = parsing.parse_file(path, call["file"])
        for dag in _dags.values():
            warm_up.walk_once(dag)
        warm_up.load_plugins_unless_users()
    warnings.showwarning = show_warning
    if _resources() != before:
        _give_up("a thread, a socket or an open file")


def held_dags() -> dict[str, DAG] | None:
    """For a call. It is shown the warnings that it would have got from its own parse."""
    for warning in _warnings:
        warnings.showwarning(*warning)
    return _dags


@contextmanager
def noting_imports(imports: list[str]) -> Iterator[None]:
    """Adds the packages' modules that are imported meanwhile, unless the code may have prepared for those imports."""
    known, path, variables = set(sys.modules), list(sys.path), dict(os.environ._data)  # type: ignore[attr-defined]
    yield
    if len(sys.modules) == len(known) or path != sys.path or variables != os.environ._data:  # type: ignore[attr-defined]
        return
    for name in [name for name in sys.modules if name not in known]:
        spec = getattr(sys.modules[name], "__spec__", None)
        if spec and spec.name == name and spec.has_location and not folder.is_users(spec.origin):
            imports.append(name)


def _hides_its_calls(name: str) -> bool:
    """Python does not report every call into a compiled package, such as one of `numpy.random`."""
    file = sys.modules[name].__file__ or ""
    standard = sysconfig.get_config_var("DESTSHARED") or ""
    return file.endswith(tuple(importlib.machinery.EXTENSION_SUFFIXES)) and os.path.dirname(file) != standard


def _resources() -> tuple[int, int]:
    """What forks would lose or share."""
    return threading.active_count(), len(os.listdir("/dev/fd"))


def _give_up(cause: str) -> NoReturn:
    sys.setprofile(None)
    channel.send({"type": "refused", "message": f"Its top level uses {cause}."})
    os._exit(0)
