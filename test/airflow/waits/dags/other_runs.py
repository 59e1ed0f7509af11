from datetime import timedelta

from airflow.providers.standard.operators.empty import EmptyOperator
from airflow.providers.standard.operators.trigger_dagrun import TriggerDagRunOperator
from airflow.providers.standard.sensors.external_task import ExternalTaskSensor
from airflow.sdk import DAG, TaskGroup, task

with DAG("child"):

    @task
    def echo(dag_run=None, ds=None):
        note = dag_run.conf.get("note")
        assert note != "fail"
        return [note, ds]

    with TaskGroup("outer"), TaskGroup("inner"):
        last = EmptyOperator(task_id="last")
    echo() >> last

with DAG("parent"):
    same = {"trigger_dag_id": "child", "logical_date": "2026-03-04T00:00:00+00:00", "poke_interval": 0.1}
    first = TriggerDagRunOperator(
        task_id="first", trigger_run_id="one", conf={"note": "hi"}, wait_for_completion=True, deferrable=True, **same
    )
    reset = TriggerDagRunOperator(
        task_id="reset", trigger_run_id="one", reset_dag_run=True, wait_for_completion=True, **same
    )
    first >> reset
    first >> TriggerDagRunOperator(task_id="same_id", trigger_run_id="one", **same)
    first >> TriggerDagRunOperator(task_id="same_date", trigger_run_id="two", skip_when_already_exists=True, **same)
    TriggerDagRunOperator(
        task_id="child_fails",
        trigger_dag_id="child",
        conf={"note": "fail"},
        wait_for_completion=True,
        poke_interval=0.1,
    )

with DAG("watcher"):
    day_before = {"execution_delta": timedelta(days=1), "poke_interval": 0.2}
    ExternalTaskSensor(
        task_id="task", external_dag_id="child", external_task_id="echo", mode="reschedule", **day_before
    )
    ExternalTaskSensor(
        task_id="group", external_dag_id="child", external_task_group_id="outer", deferrable=True, **day_before
    )
    ExternalTaskSensor(task_id="typescript", external_dag_id="typed", **day_before)

with DAG("history"):

    @task
    def look(ti=None):
        before = ti.get_previous_dagrun(state="success")
        states = ti.get_task_states("history", run_ids=[ti.run_id])
        return [before and [before.run_id, before.conf], ti.get_dr_count("history"), states[ti.run_id]]

    look() >> EmptyOperator(task_id="after")
