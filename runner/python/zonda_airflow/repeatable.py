"""Watches a parse, to learn whether it would give the same DAGs every time. What is not known to be harmless is not."""

from __future__ import annotations

import builtins
import io
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn
from unittest.mock import patch

# The functions written in C whose results follow from their arguments: whole modules, and then single ones.
_PURE_MODULES = re.compile(
    r"_?(abc|bisect|blake2|codecs|collections|contextvars|csv|functools|hashlib|heapq|io|json|md5|operator|pendulum"
    r"|sha1|sha2|sha256|sre|stat|string|struct|thread|typing|warnings|weakref|zoneinfo|binascii|builtins|datetime"
    r"|decimal|itertools|math|pydantic_core|re|rpds|sys|types|unicodedata)"
)
_PURE_POSIX = frozenset(["fspath", "_path_normpath", "_path_splitroot_ex", "putenv", "unsetenv", "getcwd"])
_IMPURE_NAMES = frozenset(
    ["now", "utcnow", "today", "print", "input", "open", "start_new_thread", "start_joinable_thread", "setprofile"]
)
# A function, its module and its caller's: a DAG's time of loading, the check and the description of a cron
# expression, and the time that finding providers takes.
_EXCUSED = re.compile(
    r"utcnow \S+ zonda_airflow\.parsing|__init__ croniter\S* airflow\S+_cron|getlocale locale cron_descriptor\S*"
    r"|wrapped_function airflow\S+providers_\w+ airflow\S+"
)
_FILE_READERS = [(builtins, "open"), (io, "open"), (os, "stat"), (os, "lstat"), (os, "listdir"), (os, "scandir")]
_READ_VARIABLE = type(os.environ).__getitem__.__code__
_LIST_VARIABLES = type(os.environ).__iter__.__code__


@contextmanager
def watch(folder: Path, give_up: Callable[[str], NoReturn]) -> Iterator[None]:
    """Calls `give_up` just before the code does anything that another parse would have to do again."""
    fixed = [folder, Path(sys.prefix, "lib"), Path(sys.base_prefix, "lib"), Path("/usr/share/zoneinfo")]

    def see(frame: FrameType, event: str, called: Any) -> None:
        code = frame.f_code
        if event == "c_call":
            if not _is_pure(called) and not _is_excused(frame):
                give_up(called.__qualname__)
        elif event == "call" and (
            code is _LIST_VARIABLES or (code is _READ_VARIABLE and "_PARSING_CONTEXT_" in str(frame.f_locals["key"]))
        ):
            give_up("the parsing context")

    def checked(read: Callable[..., Any]) -> Callable[..., Any]:
        def read_if_fixed(*args: Any, **kwargs: Any) -> Any:
            if sys.getprofile() is see:
                path = Path(os.path.abspath(os.fsdecode(args[0]))) if args and not isinstance(args[0], int) else None
                # Resolving a path looks at the folders above it.
                is_above = read.__name__ == "lstat" and any(path in each.parents for each in fixed)
                is_fixed = is_above or (path and any(path.is_relative_to(each) for each in fixed))
                if not is_fixed or set(args[1] if len(args) > 1 else kwargs.get("mode", "")) & set("wax+"):
                    give_up(f"the file {path}")
            return read(*args, **kwargs)

        return read_if_fixed

    with ExitStack() as patches:
        for module, name in _FILE_READERS:
            patches.enter_context(patch.object(module, name, checked(getattr(module, name))))
        sys.setprofile(see)
        try:
            yield
        finally:
            sys.setprofile(None)


def _is_pure(function: Any) -> bool:
    owner, name = function.__self__, function.__name__
    kinds = (owner if isinstance(owner, type) else type(owner)).__mro__
    definer = next((kind for kind in kinds if name in vars(kind)), type)
    module = (function.__module__ or definer.__module__).partition(".")[0]
    if module == "posix":
        return name in _PURE_POSIX or definer is os.DirEntry
    if name == "write":
        return isinstance(owner, io.StringIO | io.BytesIO)
    return _PURE_MODULES.fullmatch(module) is not None and name not in _IMPURE_NAMES


def _is_excused(frame: FrameType) -> bool:
    """The import system's own reads, those that are checked here, and those that no DAG is shaped by."""
    if frame.f_code.co_filename.startswith(("<frozen importlib", "<frozen zipimport", __file__)):
        return True
    callers = [each.f_globals.get("__name__", "") for each in (frame, frame.f_back) if each]
    return _EXCUSED.fullmatch(" ".join([frame.f_code.co_name, *callers])) is not None
