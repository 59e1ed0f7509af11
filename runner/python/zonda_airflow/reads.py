"""Tells which of the user's files a parse depends on, so that a watcher parses it again only when one changes."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import Any

from . import channel

_LISTINGS = {"os.listdir", "os.scandir"}
_READS = {"open", "sqlite3.connect", *_LISTINGS}
_PROGRAMS = {"subprocess.Popen", "os.system", "os.posix_spawn"}


def report_reads(folder: Path) -> None:
    told: set[str] = set()
    inside = f"{folder}{os.sep}"

    def hear(event: str, args: tuple[Any, ...]) -> None:
        if event in _PROGRAMS:
            channel.tell({"type": "StartedProgram"})
        elif event in _READS and isinstance(args[0], (str, bytes, os.PathLike)):
            path = os.path.abspath(os.fsdecode(args[0]))
            if not path.startswith(inside) or "__pycache__" in path or path in told:
                return
            # Every import lists the DAG folder.
            if event in _LISTINGS and sys._getframe(1).f_code.co_filename.startswith("<frozen importlib"):
                return
            told.add(path)
            channel.tell({"type": "ReadPath", "path": os.path.relpath(path, folder / "dags")})

    sys.addaudithook(hear)
