"""The Python folder: the stored copy of the user's `dags`, and of the `plugins`, `config` and `include` beside it."""

from __future__ import annotations

import os
import sys
from functools import cache
from pathlib import Path

_entered: Path | None = None


def enter(folder: Path) -> None:
    """Gives this process the folder's modules, plugins and cluster policies. It can serve no other afterwards."""
    global _entered
    if _entered:
        return
    _entered = folder
    from airflow import settings

    # Airflow has added those of its home, which must not hide the stored ones.
    last = [*import_paths(folder), *_of_home()]
    sys.path[:] = [*(path for path in sys.path if path not in last), *last]
    os.environ["AIRFLOW__CORE__DAGS_FOLDER"] = settings.DAGS_FOLDER = str(folder / "dags")
    if (folder / "plugins").is_dir():
        os.environ["AIRFLOW__CORE__PLUGINS_FOLDER"] = settings.PLUGINS_FOLDER = str(folder / "plugins")
    del sys.modules["airflow_local_settings"]
    settings.import_local_settings()


def import_paths(folder: Path) -> list[str]:
    """As in Airflow, and the folder itself for `include`."""
    return [str(path) for path in (folder / "config", folder / "plugins", folder / "dags", folder) if path.is_dir()]


@cache
def _of_home() -> list[str]:
    from airflow import configuration, settings

    return [os.path.join(configuration.AIRFLOW_HOME, "config"), str(settings.PLUGINS_FOLDER)]


def is_users(path: str) -> bool:
    """Whether a file is in the Python folder, or among the plugins and settings of Airflow's home."""
    return path.startswith(tuple(f"{each}{os.sep}" for each in (_entered, *_of_home())))


def user_path(path: str) -> str | None:
    """The path from the DAG folder, if the file is in the Python folder."""
    if _entered is None or not path.startswith(f"{_entered}{os.sep}"):
        return None
    return os.path.relpath(path, _entered / "dags")


def without_place(text: str) -> str:
    """Shortens the paths of the user's files, since the place of the copy means nothing to the user."""
    return text.replace(f"{_entered}/dags/", "").replace(f"{_entered}/", "../") if _entered else text
