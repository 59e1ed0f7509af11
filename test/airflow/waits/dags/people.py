from datetime import timedelta

from airflow.providers.standard.operators.empty import EmptyOperator
from airflow.providers.standard.operators.hitl import (
    ApprovalOperator,
    HITLBranchOperator,
    HITLEntryOperator,
    HITLOperator,
)
from airflow.sdk import DAG, BaseNotifier, Param
from file_triggers import note


class Notes(BaseNotifier):
    def notify(self, context):
        note("asked", context["ti"].task.subject)


with DAG("people"):
    ada = {"id": "7", "name": "ada"}
    yes = ApprovalOperator(
        task_id="yes", subject="Ship {{ dag.dag_id }}?", body="Sure?", assigned_users=ada, notifiers=Notes()
    )
    yes >> EmptyOperator(task_id="shipped")
    ApprovalOperator(task_id="no", subject="Ship?") >> EmptyOperator(task_id="not_shipped")
    params = {"count": Param(1, type="integer"), "word": "hi"}
    HITLEntryOperator(task_id="entry", subject="How many?", params=params)
    branch = HITLBranchOperator(task_id="branch", subject="Which?", options=["a", "b", "c"], multiple=True)
    branch >> [EmptyOperator(task_id=name) for name in "abc"]
    hour = timedelta(hours=1)
    HITLOperator(task_id="defaults", subject="Which?", options=["x", "y"], defaults="y", execution_timeout=hour)
    HITLOperator(task_id="late", subject="Which?", options=["x", "y"], execution_timeout=hour)
