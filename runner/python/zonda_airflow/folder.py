"""The Python folder: the stored copy of the user's `dags`, and of the `plugins`, `config` and `include` beside it."""

from __future__ import annotations

import os
import sys
from pathlib import Path

_entered: Path | None = None


def enter(folder: Path) -> None:
    """Gives this process the folder's modules, plugins and cluster policies. It can serve no other afterwards."""
    global _entered
    if _entered:
        return
    _entered = folder
    from airflow import configuration, settings

    # Airflow has added those of its home, which must not hide the stored ones.
    of_home = [os.path.join(configuration.AIRFLOW_HOME, "config"), str(settings.PLUGINS_FOLDER)]
    stored = [str(path) for path in (folder / "config", folder / "plugins", folder / "dags", folder) if path.is_dir()]
    sys.path[:] = [*(path for path in sys.path if path not in of_home), *stored, *of_home]
    os.environ["AIRFLOW__CORE__DAGS_FOLDER"] = settings.DAGS_FOLDER = str(folder / "dags")
    if (folder / "plugins").is_dir():
        os.environ["AIRFLOW__CORE__PLUGINS_FOLDER"] = settings.PLUGINS_FOLDER = str(folder / "plugins")
    del sys.modules["airflow_local_settings"]
    settings.import_local_settings()


def user_path(path: str) -> str | None:
    """The path from the DAG folder, if the file is in the Python folder."""
    if _entered is None or not path.startswith(f"{_entered}{os.sep}"):
        return None
    return os.path.relpath(path, _entered / "dags")


def without_place(text: str) -> str:
    """Shortens the paths of the user's files, since the place of the copy means nothing to the user."""
    return text.replace(f"{_entered}/dags/", "").replace(f"{_entered}/", "../") if _entered else text
