"""Airflow's own scheduler, LocalExecutor, API server and triggerer, on PostgreSQL. SQLite locks up under them."""

import os
import socket
import subprocess
import time

import httpx
import psycopg2
from plan import LOGICAL_DATE, RUN_ID

PORT = 8080
URL = f"http://127.0.0.1:{PORT}"
SETTINGS = {
    "CORE__LOAD_EXAMPLES": "False",
    "CORE__PARALLELISM": "12",
    "CORE__SIMPLE_AUTH_MANAGER_USERS": "admin:admin",
    "CORE__DAGBAG_IMPORT_TIMEOUT": "300",
    "DATABASE__SQL_ALCHEMY_CONN": "postgresql+psycopg2://postgres@127.0.0.1/postgres",
    "API_AUTH__JWT_SECRET": "made up for this comparison " * 3,
    "WORKERS__EXECUTION_API_TIMEOUT": "120",
}
RUN_TYPES = {"asset_triggered": "asset", "operator_triggered": "manual"}


def start_postgres(data):
    """It refuses to run as root, which this process is in its namespace."""
    control = ["unshare", "--map-user=1", os.environ["PG_CTL"], "-D", data]
    subprocess.run([*control, "init", "-o", "-U postgres -A trust -E UTF8 --no-sync"], check=True)
    subprocess.run([*control, "start", "-o", "-h 127.0.0.1 -k '' -F"], check=True)


def is_listening():
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", PORT)) == 0


class Airflow:
    def __init__(self, home):
        os.environ.update({f"AIRFLOW__{name}": value for name, value in SETTINGS.items()})
        (home / "simple_auth_manager_passwords.json.generated").write_text('{"admin": "admin"}')
        start_postgres(home / "postgres")
        self.db = psycopg2.connect(host="127.0.0.1", user="postgres")
        self.db.autocommit = True
        subprocess.run(["airflow", "db", "migrate"], check=True)
        subprocess.run(["airflow", "dags", "reserialize"], check=True)
        # Only assets start runs. The setting that turns off the clock's runs would turn off theirs too.
        self.rows("update dag set next_dagrun_create_after = null")
        commands = ["api-server --host 127.0.0.1", "scheduler --skip-serve-logs", "triggerer --skip-serve-logs"]
        self.processes = [subprocess.Popen(["airflow", *command.split()]) for command in commands]
        self.api = httpx.Client(base_url=URL, timeout=300)
        while not is_listening():
            assert self.processes[0].poll() is None, "The API server has ended"
            time.sleep(1)
        login = self.api.post("/auth/token", json={"username": "admin", "password": "admin"})
        self.api.headers["Authorization"] = f"Bearer {login.raise_for_status().json()['access_token']}"

    def rows(self, query, *values):
        with self.db.cursor() as cursor:
            cursor.execute(query, values)
            return cursor.fetchall() if cursor.description else []

    def files(self):
        return dict(self.rows("select dag_id, relative_fileloc from dag"))

    def load_errors(self):
        return {
            file: text.strip().splitlines()[-1]
            for file, text in self.rows("select filename, stacktrace from import_error")
        }

    def unpause(self, dag_id):
        self.rows("update dag set is_paused = false where dag_id = %s", dag_id)

    def trigger(self, dag_id, params):
        body = {"dag_run_id": RUN_ID, "logical_date": LOGICAL_DATE, "conf": params}
        self.api.post(f"/api/v2/dags/{dag_id}/dagRuns", json=body).raise_for_status()

    def questions(self):
        return self.rows("select dag_id, task_id from task_instance where state = 'awaiting_input'")

    def answer(self, dag_id, task_id, options, params):
        path = f"/api/v2/dags/{dag_id}/dagRuns/{RUN_ID}/taskInstances/{task_id}/-1/hitlDetails"
        self.api.patch(path, json={"chosen_options": options, "params_input": params}).raise_for_status()

    def mark_if_waiting(self, dag_id, task_id):
        path = f"/api/v2/dags/{dag_id}/dagRuns/{RUN_ID}/taskInstances/{task_id}"
        if self.api.get(path).json()["state"] == "deferred":
            self.api.patch(path, json={"new_state": "success"}).raise_for_status()

    def unfinished(self):
        query = "select dag_id from dag_run where state in ('queued', 'running')"
        if not self.rows(query):
            # A run for the last asset update is made in the scheduler's next pass.
            time.sleep(5)
        return [dag_id for (dag_id,) in self.rows(query)]

    def runs(self):
        for dag_id, run_id, kind, state in self.rows("select dag_id, run_id, run_type, state from dag_run order by id"):
            where = "where dag_id = %s and run_id = %s"
            instances = self.rows(f"select task_id, map_index, state from task_instance {where}", dag_id, run_id)
            xcoms = {}
            for *at, key, value in self.rows(
                f"select task_id, map_index, key, value from xcom {where}", dag_id, run_id
            ):
                xcoms.setdefault(tuple(at), {})[key] = value
            tasks = [(task_id, index, ending, xcoms.get((task_id, index), {})) for task_id, index, ending in instances]
            yield dag_id, RUN_TYPES.get(kind, kind), state, tasks
