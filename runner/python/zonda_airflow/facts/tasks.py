"""A task, mapped or not."""

from __future__ import annotations

import json
from typing import Any

from jinja2 import TemplateNotFound

from ..request import Json
from .sources import source_of
from .values import asset, instant, milliseconds, present, text

_CALLBACKS = ("execute", "success", "failure", "retry", "skipped")


def task_facts(task: Any, group_id: str | None) -> Json:
    kind = task.operator_class if task.is_mapped else type(task)
    classes = [each.__name__ for each in kind.__mro__]
    rule = task.weight_rule
    return present(
        id=task.task_id,
        group=group_id,
        source=source_of(task),
        operator=f"{kind.__module__}.{kind.__qualname__}",
        operatorName=task.operator_name,
        arguments=_literal_arguments(task),
        color=task.ui_color,
        displayName=task.task_display_name,
        owner=text(task.owner),
        docs={
            name: text(doc)
            for name in ("doc_md", "doc", "doc_rst", "doc_json", "doc_yaml")
            if (doc := getattr(task, name))
        },
        upstream=sorted(task.upstream_task_ids),
        mappedOver=mapped_over(task) if task.is_mapped else None,
        isEmpty=task.inherits_from_empty_operator,
        isSetup=task.is_setup,
        isTeardown=task.is_teardown,
        failsRun=task.on_failure_fail_dagrun,
        triggerRule=text(task.trigger_rule),
        retries=int(task.retries or 0),
        retryDelayMs=milliseconds(task.retry_delay),
        backoff=task.retry_exponential_backoff,
        maxRetryDelayMs=milliseconds(task.max_retry_delay),
        timeoutMs=milliseconds(task.execution_timeout),
        pool=task.pool,
        poolSlots=task.pool_slots,
        queue=task.queue,
        weight=task.priority_weight,
        weightRule=text(rule) if isinstance(rule, str) else type(rule).__name__,
        maxActive=task.max_active_tis_per_dag,
        maxActivePerRun=task.max_active_tis_per_dagrun,
        dependsOnPast=bool(task.depends_on_past),
        waitForDownstream=bool(task.wait_for_downstream),
        ignoreFirstDependsOnPast=bool(task.ignore_first_depends_on_past),
        waitsForPastBeforeSkipping=bool(task.wait_for_past_depends_before_skipping),
        start=instant(task.start_date),
        end=instant(task.end_date),
        callbacks=[name for name in _CALLBACKS if getattr(task, f"on_{name}_callback")],
        emails=[name for name in ("failure", "retry") if task.email and getattr(task, f"email_on_{name}", True)],
        inlets=[asset(each) for each in task.inlets],
        outlets=[asset(each) for each in task.outlets],
        runAsUser=task.run_as_user,
        executor=task.executor,
        hasExecutorConfig=bool(task.executor_config),
        triggers=_text_argument(task, "trigger_dag_id") if "TriggerDagRunOperator" in classes else None,
        missingTemplates=_missing_templates(task),
    )


def mapped_over(mapped: Any) -> list[str]:
    return sorted({each.task_id for each in mapped.iter_mapped_dependencies()})


def _text_argument(task: Any, name: str) -> str | None:
    value = task.partial_kwargs.get(name) if task.is_mapped else getattr(task, name, None)
    return value if isinstance(value, str) else None


def _literal_arguments(task: Any) -> Json:
    """Those that JSON holds exactly, and the names of the others."""
    given = task.partial_kwargs if task.is_mapped else getattr(task, "_BaseOperator__init_kwargs", {})
    literal = {name: value for name, value in given.items() if _is_literal(value)}
    return {"literal": literal, "others": sorted(given.keys() - literal.keys())}


def _is_literal(value: object) -> bool:
    try:
        return bool(json.loads(json.dumps(value, allow_nan=False)) == value)
    except (TypeError, ValueError):
        return False


def _missing_templates(task: Any) -> list[str]:
    """The parse has put the text of each file that it found in the place of its name."""
    if task.is_mapped or not task.template_ext:
        return []
    values = [getattr(task, field, None) for field in task.template_fields]
    items = [item for value in values for item in (value if isinstance(value, list) else [value])]
    names = [item for item in items if isinstance(item, str) and item.endswith(tuple(task.template_ext))]
    return [name for name in names if not _has_template(task.dag.get_template_env(), name)]


def _has_template(environment: Any, name: str) -> bool:
    try:
        environment.loader.get_source(environment, name)
    except TemplateNotFound:
        return False
    return True
