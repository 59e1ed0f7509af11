import os
from datetime import datetime, timedelta, timezone

from airflow.providers.standard.sensors.date_time import DateTimeSensorAsync
from airflow.providers.standard.sensors.filesystem import FileSensor
from airflow.providers.standard.sensors.time_delta import TimeDeltaSensor
from airflow.sdk import DAG, PokeReturnValue, task
from file_triggers import Defers, note

with DAG("pokes"):

    @task.sensor(mode="reschedule", poke_interval=0.1, timeout=600)
    def third_time(ti=None, task_reschedule_count=0):
        left = ti.xcom_pull(task_ids="third_time", key="left")
        ti.xcom_push("left", "behind")
        return PokeReturnValue(task_reschedule_count == 2, [ti.try_number, left])

    def never():
        return False

    third_time()
    for name, soft_fail in (("soft", True), ("hard", False)):
        options = {"mode": "reschedule", "poke_interval": 0.3, "timeout": 0.2, "retries": 2}
        task.sensor(never, task_id=name, soft_fail=soft_fail, **options)()

with DAG("endings"):
    Defers(task_id="twice", gate="open", given=[1.0, {"2": 2**60, "1": None}], times=2)
    Defers(task_id="succeed", gate="open", then="succeed", on_success_callback=lambda _: note("callbacks", "success"))
    Defers(task_id="late", gate="late", limit=timedelta(seconds=3))
    Defers(task_id="secret", gate="open", then="secret", given="{{ var.value.api_secret }}")
    for then in ("raise", "nothing", "fail", "skip"):
        Defers(task_id=then, gate="open", then=then)
    FileSensor(task_id="soft", filepath="/no/such/file", deferrable=True, timeout=0.1, soft_fail=True)

with DAG("times"):
    TimeDeltaSensor(task_id="resumes", delta=timedelta(hours=1), deferrable=True)
    DateTimeSensorAsync(task_id="ends", target_time="{{ logical_date.add(hours=1) }}", end_from_trigger=True)
    # The oldest provider takes no template here.
    is_oldest = os.environ["TESTED_AIRFLOW"] == "airflow-oldest"
    soon = datetime.now(timezone.utc) + timedelta(hours=1) if is_oldest else "{{ logical_date.add(hours=1) }}"
    DateTimeSensorAsync(task_id="starts", target_time=soon, start_from_trigger=True)

with DAG("many"):
    for number in range(6):
        Defers(task_id=f"t{number}", gate="many")

with DAG("crash"):
    Defers(task_id="guilty", gate="crash", then="crash")
    Defers(task_id="innocent", gate="innocent")

with DAG("one"):
    Defers(task_id="waits", gate="one")
