import asyncio
import os
from pathlib import Path

from airflow.sdk import BaseOperator, Connection
from airflow.triggers.base import BaseTrigger, TaskFailedEvent, TaskSkippedEvent, TaskSuccessEvent, TriggerEvent


def note(file, line):
    with open(Path(os.environ["TEST_ROOT"]) / file, "a") as opened:
        opened.write(f"{line}\n")


class GateTrigger(BaseTrigger):
    """Waits for the test to open its gate, and then does as it was told."""

    def __init__(self, gate, then="event", given=None):
        super().__init__()
        self.gate, self.then, self.given = gate, then, given

    def serialize(self):
        return "file_triggers.GateTrigger", {"gate": self.gate, "then": self.then, "given": self.given}

    async def run(self):
        note(self.gate, "start")
        print(f"watching {self.gate} for {self.task_instance.task_id}")
        while not (Path(os.environ["TEST_ROOT"]) / f"gate-{self.gate}").exists():
            await asyncio.sleep(0.02)
        if self.then == "raise":
            raise ValueError("The trigger broke.")
        if self.then == "crash":
            os._exit(3)
        if self.then == "secret":
            connection = await asyncio.get_running_loop().run_in_executor(None, Connection.get, "vault")
            print(f"password {connection.password}, given {self.given}")
        if self.then == "succeed":
            yield TaskSuccessEvent(xcoms={"return_value": 7})
        elif self.then == "fail":
            yield TaskFailedEvent()
        elif self.then == "skip":
            yield TaskSkippedEvent()
        elif self.then != "nothing":
            yield TriggerEvent({"pid": os.getpid(), "given": self.given})
            note(self.gate, "acknowledged")

    async def on_kill(self):
        note(self.gate, "on_kill")

    async def cleanup(self):
        note(self.gate, "cleanup")


class Defers(BaseOperator):
    template_fields = ("given",)

    def __init__(self, gate, then="event", given=None, limit=None, times=1, **kwargs):
        super().__init__(**kwargs)
        self.gate, self.then, self.given, self.limit, self.times = gate, then, given, limit, times

    def execute(self, context):
        context["ti"].xcom_push("job", "j1")
        self.again(1)

    def again(self, count):
        trigger = GateTrigger(self.gate, self.then, self.given)
        self.defer(trigger=trigger, method_name="resumed", kwargs={"count": count}, timeout=self.limit)

    def resumed(self, context, event, count):
        if count < self.times:
            self.again(count + 1)
        job = context["ti"].xcom_pull(task_ids=self.task_id, key="job", map_indexes=context["ti"].map_index)
        return {**event, "given": repr(event["given"]), "count": count, "job": job}
