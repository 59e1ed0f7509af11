"""Where each DAG, group and task was made. Airflow keeps only a DAG's file."""

from __future__ import annotations

import sys
import traceback
from collections.abc import Callable
from typing import Any

from airflow.sdk import DAG, TaskGroup

from ..failures import position
from ..request import Json

# Each object is kept, so that no other takes its id.
_sources: dict[int, tuple[object, Json]] = {}


def record_sources() -> None:
    """Call it before the parse, in a process that does nothing but describe."""
    _note_calls(DAG, "__attrs_post_init__", lambda dag: dag)
    _note_calls(DAG, "add_task", lambda _dag, task: task)
    _note_calls(TaskGroup, "__attrs_post_init__", lambda group: group)


def source_of(made: object) -> Json:
    return _sources.get(id(made), (None, None))[1]


def _note_calls(owner: type, name: str, subject: Callable[..., object]) -> None:
    method = getattr(owner, name)

    def noting(*args: Any, **kwargs: Any) -> Any:
        made = subject(*args, **kwargs)
        if id(made) not in _sources:
            _sources[id(made)] = (made, _caller(made))
        return method(*args, **kwargs)

    setattr(owner, name, noting)


def _caller(made: object) -> Json:
    for frame, line in traceback.walk_stack(sys._getframe()):
        code = frame.f_code
        # The options of `@dag` stand at its function, and not where that is called.
        if isinstance(made, DAG) and code.co_name == "factory" and frame.f_globals["__name__"] == DAG.__module__:
            decorated = getattr(frame.f_locals.get("f"), "__code__", None)
            if decorated and (found := position(decorated.co_filename, decorated.co_firstlineno)):
                return found
        # The constructor of the user's own class is not where its object is made.
        if (found := position(code.co_filename, line)) and frame.f_locals.get("self") is not made:
            return found
    return None
