"""The facts about the DAGs of `input["file"]`. It parses the file itself, to see where each task is made."""

from __future__ import annotations

import sys

from .. import folder
from ..facts.dags import dag_facts
from ..facts.sources import record_sources, source_of
from ..failures import failure_of
from ..parsing import parse_file
from ..reads import report_reads
from ..request import Json, Request


def run(request: Request) -> Json:
    record_sources()
    report_reads(request.folder)
    described = []
    seen: list[object] = []
    try:
        for dag in parse_file(request.folder, request.input["file"], seen.append).values():
            seen.append(dag)
            described.append(dag_facts(dag))
    except Exception as error:
        if not seen:
            raise
        # An error of Airflow's own checks, such as a cycle, has no line of the user's.
        return {"failure": {"source": source_of(seen[-1]), **failure_of(error)}}
    return {"dags": described, "files": _imported_files()}


def _imported_files() -> list[str]:
    # Not `getattr`, which a lazy module would answer by importing.
    paths = (getattr(module, "__dict__", {}).get("__file__") for module in list(sys.modules.values()))
    return sorted({file for path in paths if isinstance(path, str) and (file := folder.user_path(path))})
