"""Exceptions as Zonda's `Failure`."""

from __future__ import annotations

import os
import traceback
from collections.abc import Iterator
from types import FrameType

from . import folder
from .channel import WorkerError
from .request import Json

_OWN_FILES = (os.path.dirname(__file__) + os.sep, "<frozen importlib")


def failure_of(error: BaseException) -> dict[str, Json]:
    name = error.name if isinstance(error, WorkerError) else type(error).__name__
    described = traceback.TracebackException.from_exception(error)
    described.stack[:] = [frame for frame in described.stack if not frame.filename.startswith(_OWN_FILES)]
    failure = {
        "name": name,
        "message": (error.msg if isinstance(error, SyntaxError) else str(described)) or name,
        "stack": folder.without_place("".join(described.format()).rstrip()),
    }
    source = next(filter(None, map(_source_of, _with_causes(error))), None)
    return {**failure, "source": source} if source else failure


def position(path: str, line: int | None, column: int | None = None) -> dict[str, Json] | None:
    """Zonda's `SourcePosition`, if the file is one of the user's."""
    file = folder.user_path(path)
    return {"file": file, "line": line or 1, "column": column or 1} if file else None


def position_of_frame(frame: FrameType | None) -> dict[str, Json] | None:
    """Of the deepest of the user's frames in a stack."""
    frames = traceback.walk_stack(frame) if frame else ()
    return next(filter(None, (position(each.f_code.co_filename, line) for each, line in frames)), None)


def _source_of(error: BaseException) -> dict[str, Json] | None:
    places = [position(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append(position(error.filename or "", error.lineno, error.offset))
    return next(filter(None, reversed(places)), None)


def _with_causes(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__
