"""Escapes the JSON that JavaScript would change: 1.0, large integers, and the order of numeric keys."""

from __future__ import annotations

import json
import math

from .request import Json

_MARK = "$python"
_LARGEST_SAFE_INTEGER = 2**53 - 1


def escape(value: Json) -> Json:
    if isinstance(value, list):
        return [escape(item) for item in value]
    if isinstance(value, dict):
        escaped = {key: escape(item) for key, item in value.items()}
        if any(key == _MARK or key.isdecimal() for key in escaped):
            return {_MARK: "dict", "entries": [list(entry) for entry in escaped.items()]}
        return escaped
    if isinstance(value, float) and (value.is_integer() or not math.isfinite(value)):
        return {_MARK: "float", "text": json.dumps(value)}
    if isinstance(value, int) and abs(value) > _LARGEST_SAFE_INTEGER:
        return {_MARK: "int", "text": str(value)}
    return value


def unescape(value: Json) -> Json:
    if isinstance(value, list):
        return [unescape(item) for item in value]
    if not isinstance(value, dict):
        return value
    match value.get(_MARK):
        case "float":
            return float(value["text"])
        case "int":
            return int(value["text"])
        case "dict":
            return {key: unescape(item) for key, item in value["entries"]}
    return {key: unescape(item) for key, item in value.items()}
