"""Prints rows for rules.jsonl: how Airflow's own scheduling code ends seeded DAGs. See ../README.md.

Usage: python record.py FIRST_SEED COUNT [--branches-in-groups]

No task has a process: its state is set as its script says. A DAG is left out if the order in which its tasks end,
or in which their conditions are asked, changes the result.
"""

# ruff: noqa: E402
import gc
import json
import os
import sys
import tempfile
from datetime import timedelta
from random import Random

home = tempfile.TemporaryDirectory()
os.environ.update(
    AIRFLOW_HOME=home.name,
    AIRFLOW__DATABASE__SQL_ALCHEMY_CONN=f"sqlite:///{home.name}/airflow.db",
    AIRFLOW__CORE__LOAD_EXAMPLES="False",
    AIRFLOW__LOGGING__LOGGING_LEVEL="CRITICAL",
)
# Airflow prints too.
rows = os.fdopen(os.dup(1), "w", buffering=1)
os.dup2(2, 1)

import airflow
from airflow.api_fastapi.execution_api.datamodels.taskinstance import TISkippedDownstreamTasksStatePayload
from airflow.api_fastapi.execution_api.routes.task_instances import ti_skip_downstream
from airflow.exceptions import DuplicateTaskIdFound
from airflow.models.dagbundle import DagBundleModel
from airflow.models.serialized_dag import SerializedDagModel
from airflow.models.taskinstance import TaskInstance, clear_task_instances
from airflow.models.taskmap import TaskMap
from airflow.models.xcom import XComModel
from airflow.sdk.definitions._internal.contextmanager import TaskGroupContext
from airflow.serialization.serialized_objects import LazyDeserializedDAG, SerializedDAG
from airflow.utils.db import initdb
from airflow.utils.session import create_session
from airflow.utils.state import DagRunState
from airflow.utils.types import DagRunTriggeredByType, DagRunType
from random_dag import LOGICAL_DATE, build_dag, random_tasks
from sqlalchemy import select

# Which of the tasks that are running ends next: the first, or the last.
ORDERS = [0, -1]


class Conditions:
    """A task's conditions are a set, whose order differs between processes, and a later one may overrule."""

    def __init__(self, conditions, reverse):
        self.conditions = sorted(conditions, key=lambda condition: condition.name, reverse=reverse)

    def __iter__(self):
        return iter(self.conditions)

    def __ror__(self, others):
        return [*others, *self.conditions]


class Run:
    def __init__(self, session, dag, stored, tasks, number):
        self.session, self.dag, self.stored, self.order = session, dag, stored, ORDERS[number]
        self.tasks = {task["id"]: task for task in tasks}
        date = LOGICAL_DATE + timedelta(days=number)
        self.run = stored.create_dagrun(
            run_id=f"run{number}",
            logical_date=date,
            data_interval=(date, date),
            run_after=date,
            run_type=DagRunType.MANUAL,
            triggered_by=DagRunTriggeredByType.TEST,
            state=DagRunState.RUNNING,
            session=session,
        )
        self.query = (
            select(TaskInstance)
            .filter_by(dag_id=dag.dag_id, run_id=self.run.run_id)
            .order_by(TaskInstance.task_id, TaskInstance.map_index)
            .execution_options(populate_existing=True)
        )

    def instances(self):
        self.session.flush()
        # Held, so that the scheduler's own query finds the same objects.
        self.held = self.session.scalars(self.query).unique().all()
        return self.held

    def play(self, is_mended=False):
        """Before each task ends, the scheduler has done all that it can."""
        for task in self.stored.tasks:
            task.deps = Conditions(task.deps, reverse=self.order != 0)
        before = progress(self.instances())
        while self.run.state == "running":
            ready, _ = self.run.update_state(session=self.session, execute_callbacks=False)
            for ti in ready:
                ti.state = "running"
            instances = self.instances()
            if progress(instances) == before and self.run.state == "running":
                running = [ti for ti in instances if ti.state == "running"]
                if not running:
                    return None
                self.finish(running[self.order], is_mended)
                instances = self.instances()
            before = progress(instances)
        states = {}
        for ti in self.instances():
            if ti.state != "removed":
                states.setdefault(ti.task_id, []).append(ti.state and str(ti.state))
        return {"run": str(self.run.state), "tasks": states}

    def finish(self, ti, is_mended):
        task = self.tasks[ti.task_id]
        state = task["does"][max(ti.map_index, 0)]
        ti.state = "success" if is_mended and state == "failed" else state
        self.session.flush()
        if ti.state != "success":
            return
        ids = {"dag_id": ti.dag_id, "task_id": ti.task_id, "run_id": ti.run_id, "map_index": ti.map_index}
        XComModel.set(key="return_value", value=[], session=self.session, **ids)
        if "length" in task and ti.map_index < 0:
            self.session.merge(TaskMap(length=task["length"], keys=None, **ids))
        if "skipper" in task:
            self.skip(ti, task, ids)

    def skip(self, ti, task, ids):
        """The operator's own code says what is skipped, and the API server's own code skips it."""
        operator, session = self.dag.task_dict[ti.task_id], self.session
        index = max(ti.map_index, 0)
        below = sorted(operator.downstream_task_ids)
        skips = task.setdefault("skips", [[] for _ in task["does"]])

        class Instance:
            task, map_index = operator, ti.map_index

            def xcom_push(self, key, value):
                XComModel.set(key=key, value=value, session=session, **ids)
                skips[index] = sorted(value["skipped"] if "skipped" in value else set(below) - set(value["followed"]))

        try:
            if task["skipper"] == "branch":
                follows = [id for id in below if Random(f"{ti.dag_id} {ti.task_id} {index} {id}").random() < 0.4]
                task.setdefault("follows", [[] for _ in task["does"]])[index] = follows
                operator.skip_all_except(Instance(), follows)
            elif index != 1:
                operator.execute({"ti": Instance(), "task": operator, "dag_run": None, "outlet_events": {}})
        except BaseException as error:
            if type(error).__name__ != "DownstreamTasksSkipped":
                raise
            ti_skip_downstream(ti.id, TISkippedDownstreamTasksStatePayload(tasks=error.tasks), session)

    def clear(self, task_id, downstream):
        subset = self.stored.partial_subset([task_id], include_downstream=downstream, include_upstream=False)
        chosen = [ti for ti in self.instances() if ti.task_id in subset.task_dict]
        clear_task_instances(chosen, self.session)
        for ti in chosen:
            ids = {"dag_id": ti.dag_id, "task_id": ti.task_id, "run_id": ti.run_id}
            for table in (XComModel, TaskMap):
                self.session.query(table).filter_by(**ids).delete()
        self.instances()
        self.run.state = DagRunState.RUNNING


def record(session, seed, branches_in_groups):
    random = Random(seed)
    tasks = random_tasks(random, branches_in_groups)
    try:
        dag = build_dag(f"seed{seed}", tasks)
    except (ValueError, DuplicateTaskIdFound):
        TaskGroupContext._context.clear()
        return None
    if skips_across_groups(tasks):
        return None
    SerializedDAG.bulk_write_to_db("rules", None, [dag], session=session)
    SerializedDagModel.write_dag(LazyDeserializedDAG.from_dag(dag), bundle_name="rules", session=session)
    session.flush()
    stored = SerializedDagModel.get(dag.dag_id, session=session).dag
    runs = [Run(session, dag, stored, tasks, number) for number in range(len(ORDERS))]
    ends = agreed([run.play() for run in runs])
    if ends is None:
        return None
    row = {"seed": seed, "airflow": airflow.__version__, "tasks": tasks, "ends": ends}
    if random.random() < 0.5 and not any("isOutsideDates" in task for task in tasks):
        # A list that is made anew must be cleared with what maps over it.
        task_id = random.choice(dag.task_ids)
        downstream = random.random() < 0.6 or any(task.get("over") for task in tasks)
        for run in runs:
            run.clear(task_id, downstream)
        if again := agreed([run.play(is_mended=True) for run in runs]):
            row["clear"] = {"taskId": task_id, "downstream": downstream, "ends": again}
    return row


def skips_across_groups(tasks):
    """Airflow 3.1 then matches the copies of two unrelated maps by their index, and 3.3 does not."""
    groups = {task["id"]: task["mappedBy"] for task in tasks if "skipper" in task and "mappedBy" in task}
    mapped = [task for task in tasks if "mappedBy" in task or "over" in task]
    return any(id in groups and groups[id] != task.get("mappedBy") for task in mapped for id in task["upstream"])


def progress(instances):
    """All that can change what the scheduler decides. That a task has started can't."""
    return [(ti.task_id, ti.map_index, None if ti.state == "running" else ti.state) for ti in instances]


def agreed(results):
    return results[0] if all(result == results[0] for result in results) else None


initdb()
gc.freeze()
first, count = int(sys.argv[1]), int(sys.argv[2])
with create_session() as session:
    session.merge(DagBundleModel(name="rules"))
    session.commit()
    for seed in range(first, first + count):
        if row := record(session, seed, "--branches-in-groups" in sys.argv):
            print(json.dumps(row, separators=(",", ":")), file=rows)
        session.rollback()
        session.expunge_all()
