"""What a mapped task or group is mapped over."""

from __future__ import annotations

import copy
from collections.abc import Callable, Sequence
from typing import Any

from airflow.sdk.definitions.xcom_arg import ConcatXComArg, MapXComArg, PlainXComArg, ZipXComArg
from airflow.sdk.execution_time.comms import XComResult
from airflow.sdk.execution_time.xcom import XCom

from . import channel
from .exact_json import unescape


def expand_input_of(node: Any) -> Any:
    """Of a mapped task or group."""
    return node._get_specified_expand_input() if hasattr(node, "operator_class") else node._expand_input


def read_only_own_elements(task: Any) -> None:
    """Airflow has each element read the whole list. Here it reads its part, which the expansion has stored apart."""
    mapped = task if task.is_mapped else task.get_closest_mapped_task_group()
    if mapped is None:
        return
    map_id = task.task_id if task.is_mapped else mapped.group_id
    lengths = dict(channel.ask({"type": "GetSplitLists", "task_id": map_id}))

    def replace(source: PlainXComArg) -> PlainXComArg:
        source_id = source.operator.task_id
        return (
            _SplitXComArg(source, _SplitList(map_id, source_id, lengths[source_id])) if source_id in lengths else source
        )

    given = expand_input_of(mapped)
    if isinstance(given.value, dict):
        given.value = {name: _with_sources(value, replace) for name, value in given.value.items()}
    else:
        given.value = _with_sources(given.value, replace)


def _with_sources(value: Any, replace: Callable[[PlainXComArg], PlainXComArg]) -> Any:
    """A copy, since the same object may also be an argument that is not mapped."""
    if isinstance(value, PlainXComArg):
        return replace(value)
    if isinstance(value, MapXComArg):
        value = copy.copy(value)
        value.arg = _with_sources(value.arg, replace)
    elif isinstance(value, ZipXComArg | ConcatXComArg):
        value = copy.copy(value)
        value.args = [_with_sources(arg, replace) for arg in value.args]
    return value


class _SplitList(Sequence[Any]):
    def __init__(self, map_id: str, source_id: str, length: int) -> None:
        self._map_id, self._source_id, self._length = map_id, source_id, length

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: Any) -> Any:
        index = range(self._length)[index]
        value = channel.ask(
            {"type": "GetSplitItem", "task_id": self._map_id, "source": self._source_id, "index": index}
        )
        return XCom.deserialize_value(XComResult(key=XCom.XCOM_RETURN_KEY, value=unescape(value)))


class _SplitXComArg(PlainXComArg):
    def __init__(self, source: PlainXComArg, items: _SplitList) -> None:
        super().__init__(source.operator, source.key)
        self._items = items

    def resolve(self, context: Any) -> Any:
        return self._items
