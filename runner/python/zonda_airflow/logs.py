"""Airflow's logging, as plain lines on standard output. Its own set-up would add log files and remote stores."""

from __future__ import annotations

import logging
import os
import sys
import threading
from typing import Any, TextIO


class _Output:
    """Not whatever `sys.stdout` is at the time, since operators redirect that into their loggers."""

    encoding = "utf-8"
    stream: TextIO = sys.stdout

    def write(self, text: str) -> int:
        return self.stream.write(text)

    def flush(self) -> None:
        self.stream.flush()


output: Any = _Output()
"""Set its `stream` to send the lines elsewhere."""


def _drop_group_marks(_logger: Any, _method: str, event: Any) -> Any:
    """Airflow's task runner logs these for Airflow's page, which folds the lines between them."""
    if "_record" not in event and event.get("event") in (
        "::endgroup::",
        "::group::Pre Execute",
        "::group::Post Execute",
    ):
        from structlog import DropEvent

        raise DropEvent
    return event


def configure() -> None:
    from airflow._shared.logging import configure_logging
    from airflow.configuration import conf
    from airflow.sdk.log import mask_logs
    from structlog._output import WRITE_LOCKS

    # A stop may interrupt the writing of a line, and `on_kill` then logs one of its own.
    WRITE_LOCKS[output] = threading.RLock()  # type: ignore[assignment]
    forced_colors = os.environ.pop("FORCE_COLOR", None)
    configure_logging(
        log_level=conf.get("logging", "logging_level", fallback="INFO"),
        log_format="%(levelname)s - %(message)s",
        colors=False,
        output=output,
        extra_processors=[_drop_group_marks, mask_logs],
    )
    if forced_colors is not None:
        os.environ["FORCE_COLOR"] = forced_colors
    for name in ("airflow.settings", "alembic"):
        logging.getLogger(name).setLevel(logging.WARNING)
