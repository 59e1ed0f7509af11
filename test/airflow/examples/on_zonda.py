"""The built `zonda dev`, through its API."""

import json
import subprocess
import time
from pathlib import Path

import httpx
from plan import LOGICAL_DATE, RUN_ID

COMMAND = Path(__file__).parents[3] / "dist/cli.js"
INSTANCE = "taskId mapIndex state output { json } xcoms { key value { json } }"


class Zonda:
    def __init__(self, home):
        dev = subprocess.Popen(
            ["node", COMMAND, "dev", "--port", "0", "--concurrency", "12"],
            cwd=home,
            stdout=(home / "dev.log").open("w"),
        )
        while "Zonda is ready" not in (home / "dev.log").read_text():
            if dev.poll() is not None:
                raise RuntimeError("zonda dev has ended")
            time.sleep(0.5)
        self.processes = [dev]
        address = json.loads((home / ".zonda/dev.json").read_text())
        self.api = httpx.Client(base_url=address["url"], timeout=300)
        self.api.headers["Authorization"] = f"Bearer {address['token']}"
        # One example assigns its question to this name.
        token = self.ask('mutation { createToken(name: "airflow", role: admin) { secret } }')["secret"]
        self.api.headers["Authorization"] = f"Bearer {token}"
        while any("still loading" in message for message in self.load_errors().values()):
            time.sleep(1)

    def ask(self, query, **variables):
        result = self.api.post("/graphql", json={"query": query, "variables": variables}).json()
        if "errors" in result:
            raise RuntimeError(f"{query}: {result['errors']}")
        [value] = result["data"].values()
        return value

    def nodes(self, field, selection, arguments=""):
        page = self.ask(
            f"{{ {field}(first: 200 {arguments}) {{ pageInfo {{ hasNextPage }} nodes {{ {selection} }} }} }}"
        )
        assert not page["pageInfo"]["hasNextPage"]
        return page["nodes"]

    def files(self):
        return {dag["id"]: dag["file"] for dag in self.nodes("dags", "id file")}

    def load_errors(self):
        return {
            each["file"]: each["failure"]["message"] for each in self.nodes("loadErrors", "file failure { message }")
        }

    def unpause(self, dag_id):
        """A paused DAG runs when it is triggered, so only one that assets start is switched on."""
        if self.ask(f'{{ dag(id: "{dag_id}") {{ consumes }} }}')["consumes"]:
            self.ask(f'mutation {{ unpauseDag(dagId: "{dag_id}") {{ id }} }}')

    def trigger(self, dag_id, params):
        run = f'dagId: "{dag_id}", runId: "{RUN_ID}", logicalDate: "{LOGICAL_DATE}"'
        self.ask(f"mutation ($params: JSON) {{ triggerRun({run}, params: $params) {{ id }} }}", params=params)

    def questions(self):
        tasks = [each["taskInstance"] for each in self.nodes("approvals", "taskInstance { taskId run { dagId } }")]
        return [(task["run"]["dagId"], task["taskId"]) for task in tasks]

    def answer(self, dag_id, task_id, options, params):
        task = f'dagId: "{dag_id}", runId: "{RUN_ID}", taskId: "{task_id}"'
        form = self.ask(f"{{ taskInstance({task}) {{ approval {{ formSchema }} }} }}")["approval"]["formSchema"]
        if choice := form and form["properties"].get("_options"):
            params = {**params, "_options": options if choice["type"] == "array" else options[0]}
        self.ask(f"mutation ($a: JSON) {{ approve({task}, answer: $a) {{ id }} }}", a=params if form else None)

    def mark_if_waiting(self, dag_id, task_id):
        task = f'dagId: "{dag_id}", runId: "{RUN_ID}", taskId: "{task_id}"'
        if self.ask(f"{{ taskInstance({task}) {{ state }} }}")["state"] == "waiting":
            self.ask(f"mutation {{ markTask({task}, state: success) {{ id }} }}")

    def unfinished(self):
        def active():
            return [run["dagId"] for run in self.nodes("runs", "dagId", "filter: { states: [queued, running] }")]

        if not active():
            # A run for the last asset update is made by a loop.
            time.sleep(5)
        return active()

    def runs(self):
        for run in sorted(self.nodes("runs", "dagId runId type state createdAt"), key=lambda run: run["createdAt"]):
            whole = self.ask(
                f'{{ run(dagId: "{run["dagId"]}", runId: "{run["runId"]}") {{'
                f" version {{ tasks {{ mappedBy }} }} taskInstances(first: 200) {{ nodes {{ {INSTANCE} }} }} }} }}"
            )
            # Airflow has no rows for a mapped group itself, or for a mapped task beside those of its elements.
            groups = {task["mappedBy"] for task in whole["version"]["tasks"]} - {None}
            instances = [each for each in whole["taskInstances"]["nodes"] if each["taskId"] not in groups]
            mapped = {each["taskId"] for each in instances if each["mapIndex"] is not None}
            tasks = [
                (each["taskId"], -1 if each["mapIndex"] is None else each["mapIndex"], each["state"], xcoms_of(each))
                for each in instances
                if each["mapIndex"] is not None or each["taskId"] not in mapped
            ]
            yield run["dagId"], run["type"], run["state"], tasks


def xcoms_of(instance):
    output = {"return_value": instance["output"]["json"]} if instance["output"] else {}
    return {**{xcom["key"]: xcom["value"]["json"] for xcom in instance["xcoms"]}, **output}
