"""The operator of a TypeScript DAG's task, from what runner/src/airflow/mixed/operator-input.ts sends."""

from __future__ import annotations

import base64
import inspect
import re
from collections.abc import Iterator
from datetime import timedelta
from importlib import import_module
from typing import Any

import pendulum
from airflow.sdk import DAG, BaseOperator
from airflow.sdk.definitions._internal.templater import Templater

from .request import Json

_JINJA = re.compile(r"\{[{%#]")


def operator_class(path: str) -> Any:
    module, _, name = path.rpartition(".")
    found = getattr(import_module(module), name)
    if not (isinstance(found, type) and issubclass(found, BaseOperator)):
        raise TypeError(f"{path} is not an operator or a sensor.")
    return found


def parameters_of(kind: type) -> Iterator[inspect.Parameter]:
    """Of each constructor in its hierarchy, its own first."""
    for each in kind.__mro__:
        if issubclass(each, BaseOperator) and "__init__" in vars(each):
            yield from list(inspect.signature(each.__init__).parameters.values())[1:]


def dag_with(dag_id: str, task_id: str, given: Json) -> DAG:
    """The operator, and a stand-in for each other task if it may skip those."""
    kind, arguments = operator_class(given["class_path"]), value_of(given["arguments"])
    _render_no_argument(kind, arguments)
    with DAG(dag_id, schedule=None) as dag:
        task = kind(task_id=task_id, **arguments)
        if task.inherits_from_skipmixin:
            _add_graph(dag, given["graph"])
    return dag


def value_of(tagged: Json) -> Any:
    match tagged:
        case ["dict", entries]:
            return {value_of(key): value_of(item) for key, item in entries}
        case ["list", items]:
            return [value_of(item) for item in items]
        case ["set", items]:
            return {value_of(item) for item in items}
        case ["datetime", text]:
            return pendulum.parse(text)
        case ["timedelta", ms]:
            return timedelta(milliseconds=ms)
        case ["bytes", text]:
            return base64.b64decode(text)
        case ["int", text]:
            return int(text)
        case ["float", text]:
            return float(text)
    return tagged


def _add_graph(dag: DAG, graph: Json) -> None:
    for task_id, upstream, is_teardown in graph:
        task = dag.task_dict.get(task_id) or BaseOperator(task_id=task_id)
        task.set_upstream([dag.task_dict[each] for each in upstream])
        if is_teardown:
            task.as_teardown()


def _render_no_argument(kind: type, arguments: dict[str, Any]) -> None:
    """Leaves Airflow only the templates that the class itself has, such as a default of "{{ ds }}".

    Some operators render again as they execute, and some have parts that render, so it is done where all of them do it.
    """
    given = set(_texts_in(arguments))
    braced = sorted((text for text in given if "{" in text), key=len, reverse=True)
    defaults = {each.default for each in parameters_of(kind) if isinstance(each.default, str)} - given
    render = Templater.render_template

    def render_own(self: Any, content: Any, context: Any, jinja_env: Any = None, seen_oids: Any = None) -> Any:
        if not isinstance(content, str) or content in defaults:
            return render(self, content, context, jinja_env, seen_oids)
        if not _JINJA.search(content) or any(content in text for text in braced):
            return content
        if not braced:
            return self._render((jinja_env or self.get_template_env()).from_string(content), context)
        for_class = content
        for text in braced:
            for_class = for_class.replace(text, " ")
        if not _JINJA.search(for_class):
            return content
        raise ValueError(
            f'{kind.__name__} has made a template, and an argument holds "{{". '
            "Zonda can't tell the two apart, and renders no argument."
        )

    Templater.render_template = render_own  # type: ignore[method-assign]
    Templater._render_object_storage_path = lambda _self, path, *_: path  # type: ignore[method-assign]


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, bytes):
        yield value.decode(errors="replace")
    elif isinstance(value, dict | list | set | tuple):
        for item in value.items() if isinstance(value, dict) else value:
            yield from _texts_in(item)
