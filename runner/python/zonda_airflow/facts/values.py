"""The values that options share, as JSON."""

from __future__ import annotations

from datetime import datetime, timedelta, timezone
from typing import Any

from ..request import Json


def instant(value: datetime | None) -> str | None:
    return (
        None
        if value is None
        else value.astimezone(timezone.utc).isoformat(timespec="milliseconds").replace("+00:00", "Z")
    )


def milliseconds(value: timedelta | float | None) -> int | None:
    if value is None:
        return None
    return round(1000 * (value.total_seconds() if isinstance(value, timedelta) else value))


def text(value: object) -> str | None:
    """Of a string or of an enum's member."""
    return None if value is None else str(getattr(value, "value", value))


def present(**facts: Json) -> dict[str, Json]:
    return {name: value for name, value in facts.items() if value is not None}


def asset(value: Any) -> Json:
    """An asset, an alias, a reference or a condition. Lineage of other kinds has only its `kind`."""
    kinds = [kind.__name__.removeprefix("Serialized") for kind in type(value).__mro__]
    known = ("Asset", "AssetAlias", "AssetNameRef", "AssetUriRef", "AssetAll", "AssetAny")
    kind = next((kind for kind in kinds if kind in known), "other")
    if kind == "other":
        return {"kind": kind}
    return present(
        kind=kind,
        name=getattr(value, "name", None),
        uri=getattr(value, "uri", None),
        hasWatchers=bool(getattr(value, "watchers", None)),
        parts=[asset(part) for part in getattr(value, "objects", ())],
    )
