"""A small DAG from a seed: as the plain data of a row, and as Airflow's own objects."""

from datetime import datetime, timezone

from airflow.providers.standard.operators.python import BranchPythonOperator, PythonOperator, ShortCircuitOperator
from airflow.sdk import DAG, task_group

RULES = """all_failed all_done all_done_min_one_success all_skipped one_success one_failed one_done none_failed
    none_failed_min_one_success none_skipped always""".split()  # noqa: SIM905
START = datetime(2020, 1, 1, tzinfo=timezone.utc)
LOGICAL_DATE = datetime(2021, 1, 1, tzinfo=timezone.utc)
LONGEST_MAP = 3


def random_tasks(random, branches_in_groups):
    """Each task comes after its upstream tasks. `does` is how each element ends, and `length` is that of its list."""
    tasks = []
    groups = [f"g{n}" for n in range(random.choice([1, 1, 2] if branches_in_groups else [0, 0, 1, 1, 2]))]
    has_setups = not branches_in_groups and random.random() < 0.4
    for number in range(random.randint(4, 8)):
        earlier = [task for task in tasks if "group" not in task]
        task = {"id": f"t{number}"}
        upstream = random.sample(earlier, min(len(earlier), random.choice([0, 1, 1, 1, 1, 2, 2, 3])))
        if groups and random.random() < (0.7 if branches_in_groups else 0.45):
            group = task["mappedBy"] = random.choice(groups)
            if not any(other["id"] == group for other in tasks):
                tasks.append({"id": group, "group": True, **random_list(random, earlier)})
            upstream += [other for other in earlier if other.get("mappedBy") == group and random.random() < 0.5]
        elif random.random() < 0.25:
            task.update(random_list(random, earlier))
        setups = [other for other in earlier if other.get("role") == "setup"]
        if setups and random.random() < 0.35:
            task.update(role="teardown", **({"failsRun": True} if random.random() < 0.3 else {}))
            upstream += random.sample(setups, random.randint(1, len(setups)))
        elif has_setups and random.random() < (0.2 if setups else 0.7):
            task["role"] = "setup"
        task["upstream"] = sorted({other["id"] for other in upstream})
        if "role" not in task and random.random() < 0.5:
            # Airflow refuses "always" in a mapped group, and anything but the default right below a setup.
            is_below_setup = any(other.get("role") == "setup" for other in upstream)
            task["rule"] = (
                "all_success" if is_below_setup else random.choice(RULES[:-1] if "mappedBy" in task else RULES)
            )
        count = LONGEST_MAP if "mappedBy" in task or "over" in task else 1
        task["does"] = random.choices(["success", "failed", "skipped"], [7, 1.5, 1], k=count)
        may_skip = ("mappedBy" in task) == branches_in_groups and "role" not in task and "over" not in task
        if may_skip and random.random() < (0.6 if branches_in_groups else 0.2):
            task["skipper"] = random.choice(["branch", "branch", "shortCircuit", "shortCircuitDirect"])
        tasks.append(task)
    if not any("over" in task for task in tasks) and random.random() < 0.4:
        random.choice(tasks)["isOutsideDates"] = True
    return tasks


def random_list(random, earlier):
    sources = [task for task in earlier if "mappedBy" not in task and "skipper" not in task]
    if not sources or random.random() < 0.3:
        return {"over": [], "length": random.randint(0, LONGEST_MAP)}
    source = random.choice(sources)
    source.setdefault("length", random.randint(0, LONGEST_MAP))
    return {"over": [source["id"]]}


def build_dag(dag_id, tasks):
    """It also writes into `tasks` the edges that Airflow adds. It raises if Airflow refuses the DAG."""
    by_id = {task["id"]: task for task in tasks}
    groups = {}
    with DAG(dag_id, start_date=START, schedule=None) as dag:

        def list_of(task):
            return dag.task_dict[task["over"][0]].output if task["over"] else [[n] for n in range(task["length"])]

        def add_members(group_id):
            @task_group(group_id=group_id, prefix_group_id=False)
            def group(item):
                members = [task for task in tasks if task.get("mappedBy") == group_id]
                for member in members:
                    add_operator(member, None)
                for member in members:
                    inside = [id for id in member["upstream"] if by_id[id].get("mappedBy") == group_id]
                    dag.task_dict[member["id"]].set_upstream([dag.task_dict[id] for id in inside])

            return group.expand(item=list_of(by_id[group_id]))

        for task in tasks:
            if "group" in task:
                groups[task["id"]] = add_members(task["id"])
            elif "mappedBy" not in task:
                add_operator(task, list_of(task) if "over" in task else None)
        for task in tasks:
            if "group" not in task:
                operator = dag.task_dict[task["id"]]
                operator.set_upstream([dag.task_dict[id] for id in set(task["upstream"]) - operator.upstream_task_ids])
    dag.validate()
    for task in tasks:
        task["upstream"] = task["over"] if "group" in task else sorted(dag.task_dict[task["id"]].upstream_task_ids)
    return dag


def add_operator(task, elements):
    skipper = task.get("skipper")
    kind = PythonOperator if skipper is None else BranchPythonOperator if skipper == "branch" else ShortCircuitOperator
    options = {"task_id": task["id"], "python_callable": nothing, "trigger_rule": task.get("rule", "all_success")}
    if skipper == "shortCircuitDirect":
        options["ignore_downstream_trigger_rules"] = False
    if task.get("isOutsideDates"):
        options["end_date"] = START
    operator = kind(**options) if elements is None else kind.partial(**options).expand(op_args=elements)
    if task.get("role") == "setup":
        operator.as_setup()
    if task.get("role") == "teardown":
        operator.as_teardown(on_failure_fail_dagrun=task.get("failsRun", False))


def nothing():
    return False
