"""Airflow's logging, as plain lines on standard output. Its own set-up would add log files and remote stores."""

from __future__ import annotations

import logging
import os
import sys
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


def configure() -> None:
    from airflow._shared.logging import configure_logging
    from airflow.configuration import conf
    from airflow.sdk.log import mask_logs

    forced_colors = os.environ.pop("FORCE_COLOR", None)
    configure_logging(
        log_level=conf.get("logging", "logging_level", fallback="INFO"),
        log_format="%(levelname)s - %(message)s",
        colors=False,
        output=output,
        extra_processors=[mask_logs],
    )
    if forced_colors is not None:
        os.environ["FORCE_COLOR"] = forced_colors
    for name in ("airflow.settings", "alembic"):
        logging.getLogger(name).setLevel(logging.WARNING)
