"""Which versions of Airflow are supported, and all that differs between them."""

from __future__ import annotations

import re
import sys
from functools import cache
from importlib import metadata

OLDEST = (3, 1)
NEWEST = (3, 3)


@cache
def airflow_version() -> tuple[int, int]:
    major, minor = re.findall(r"\d+", _installed() or "0.0")[:2]
    return int(major), int(minor)


def refusal() -> str | None:
    """Why this interpreter can't be used. Zonda depends on private parts of Airflow, which any release may change."""
    if OLDEST <= airflow_version() <= NEWEST:
        return None
    found = f"Airflow {_installed()}" if _installed() else "no Airflow"
    return "{} has {}. Zonda works with Airflow {}.{} to {}.{}.".format(sys.executable, found, *OLDEST, *NEWEST)


def _installed() -> str | None:
    for name in ("apache-airflow-core", "apache-airflow"):
        for distribution in metadata.distributions(name=name):
            return distribution.version
    return None
