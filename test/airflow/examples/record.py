"""Runs the example DAGs of the installed Airflow on one system, and writes how each run and task ended.

Usage: python record.py airflow|zonda WHEELS OUTPUT.json

examples.slow.test.ts starts it with no network but loopback, and as the first of a namespace of processes, which all
end with it. WHEELS is a folder with the packages that the virtualenv examples install.
"""

import json
import os
import shutil
import sys
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib.util import find_spec
from pathlib import Path

from on_airflow import URL, Airflow
from on_zonda import Zonda
from plan import ANSWERS, CUT_SHORT, ECHO_PORT, LATER, NOT_RUN, PARAMS, TRIGGERED

PLUGINS = """
from airflow.example_dags.plugins.decreasing_priority_weight_strategy import DecreasingPriorityWeightStrategyPlugin
from airflow.example_dags.plugins.workday import WorkdayTimetablePlugin
"""


class Echo(BaseHTTPRequestHandler):
    """Stands in for httpbingo.org."""

    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"origin": self.client_address[0]}).encode())


def prepare(home, wheels):
    package = Path(find_spec("airflow").submodule_search_locations[0])
    for name, folder in {"core": "example_dags", "standard": "providers/standard/example_dags"}.items():
        shutil.copytree(package / folder, home / "dags" / name, ignore=shutil.ignore_patterns("__pycache__", "plugins"))
    (home / "plugins").mkdir()
    (home / "plugins/examples.py").write_text(PLUGINS)
    (home / "tmp").mkdir()
    os.chdir(home)
    (home / "uv.toml").write_text(f"no-index = true\nfind-links = [{json.dumps(wheels)}]\n")
    os.environ.update(
        AIRFLOW_HOME=str(home),
        AIRFLOW__API__BASE_URL=URL,
        AIRFLOW_CONN_FS_DEFAULT='{"conn_type": "fs", "extra": {"path": "/"}}',
        ZONDA_AIRFLOW_PYTHON=sys.executable,
        PATH=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        TMPDIR=str(home / "tmp"),
        UV_CONFIG_FILE=str(home / "uv.toml"),
    )


def play(system):
    dag_ids = {dag_id for dag_id, file in system.files().items() if file not in NOT_RUN}
    for dag_id in dag_ids:
        system.unpause(dag_id)
    first_seen, answered = {}, set()
    for group in [dag_ids.difference(TRIGGERED, *LATER), *LATER]:
        for dag_id in sorted(group & dag_ids):
            system.trigger(dag_id, PARAMS.get(dag_id, {}))
        while unfinished := system.unfinished():
            assert all(process.poll() is None for process in system.processes), "A service has ended"
            print(f"Waiting for {len(unfinished)} runs:", *unfinished[:5], flush=True)
            if unfinished == [CUT_SHORT[0]]:
                system.mark_if_waiting(*CUT_SHORT)
            for dag_id, task_id in set(system.questions()) - answered:
                # Airflow's scheduler may fail a task that is answered before the process that asked has ended.
                if task_id in ANSWERS and time.time() > first_seen.setdefault((dag_id, task_id), time.time()) + 15:
                    system.answer(dag_id, task_id, *ANSWERS[task_id])
                    answered.add((dag_id, task_id))
            time.sleep(3)


def recording(system, home):
    runs = {}
    for dag_id, kind, state, instances in system.runs():
        tasks = {
            task_id if index < 0 else f"{task_id}[{index}]": {"state": ending, "xcoms": xcoms}
            for task_id, index, ending, xcoms in instances
        }
        # A DAG that both assets and the clock start may have had a tick.
        if kind != "scheduled":
            runs.setdefault(dag_id, []).append({"type": kind, "state": state, "tasks": tasks})
    examples = sorted(str(path.relative_to(home / "dags")) for path in home.glob("dags/*/[!_]*.py"))
    whole = {"examples": examples, "files": system.files(), "loadErrors": system.load_errors(), "runs": runs}
    return json.dumps(whole, indent=1, sort_keys=True).replace(str(home), "$AIRFLOW_HOME")


if __name__ == "__main__":
    name, wheels, output = sys.argv[1:]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        home = Path(folder).resolve()
        prepare(home, wheels)
        threading.Thread(target=HTTPServer(("127.0.0.1", ECHO_PORT), Echo).serve_forever, daemon=True).start()
        system = {"airflow": Airflow, "zonda": Zonda}[name](home)
        play(system)
        Path(output).write_text(recording(system, home))
