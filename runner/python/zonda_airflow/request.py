"""What a module of `calls` is given."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    from airflow.sdk import DAG

Json: TypeAlias = Any


@dataclass(frozen=True)
class Request:
    input: Json
    folder: Path
    """The Python folder, which holds `dags` and whatever the user keeps beside that."""
    file: str | None
    """From the DAG folder."""
    dags: dict[str, DAG]
    """Those of `file`, by id."""

    @property
    def dags_folder(self) -> Path:
        return self.folder / "dags"
