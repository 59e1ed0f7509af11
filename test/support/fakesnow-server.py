"""Runs fakesnow's server on the given port, with two changes that Snowflake's Node client needs.

fakesnow gives rows in Arrow, and that client reads only JSON. And fakesnow refuses most session parameters.
"""

import sys
from base64 import b64decode
from importlib import import_module

import pyarrow as pa
import uvicorn
from fakesnow.cursor import FakeSnowflakeCursor
from starlette.responses import JSONResponse

NANOSECONDS = 10**9
PARAMETERS = {
    "TIMEZONE": "UTC",
    "TIME_OUTPUT_FORMAT": "HH24:MI:SS.FF9",
    "BINARY_OUTPUT_FORMAT": "HEX",
    "JS_TREAT_INTEGER_AS_BIGINT": True,
}


def seconds(nanoseconds):
    whole, fraction = divmod(abs(nanoseconds), NANOSECONDS)
    return f"{'-' if nanoseconds < 0 else ''}{whole}.{fraction:09}"


def cell_of(scalar, column_type):
    """The text that Snowflake's JSON has for a value."""
    value = scalar.as_py()
    if value is None:
        return None
    if column_type.startswith("timestamp"):
        # fakesnow gives a null timestamp as one whose parts are null.
        if value["epoch"] is None:
            return None
        instant = seconds(value["epoch"] * NANOSECONDS + value["fraction"])
        return f"{instant} {value['timezone']}" if "timezone" in value else instant
    match column_type:
        case "time":
            return seconds(value)
        case "date":
            return str(scalar.value)
        case "binary":
            return value.hex()
        case "boolean":
            return str(int(value))
        case "fixed" if not isinstance(value, int):
            return f"{value:f}"
    return str(value)


class JsonRows(JSONResponse):
    def render(self, content):
        data = content.get("data") or {}
        if "rowtype" in data:
            if arrow := data.pop("rowsetBase64", None):
                table = pa.ipc.open_stream(b64decode(arrow)).read_all()
                columns = zip(table.columns, data["rowtype"], strict=True)
                cells = [[cell_of(each, column["type"]) for each in values] for values, column in columns]
                data["rowset"] = list(zip(*cells, strict=True))
            rows = data.setdefault("rowset", [])
            parameters = [{"name": name, "value": value} for name, value in PARAMETERS.items()]
            data.update(queryResultFormat="json", version=1, returned=len(rows), parameters=parameters)
        return super().render(content)


def execute_with_hex(cursor, command, *args, execute=FakeSnowflakeCursor.execute, **kwargs):
    """Under BINARY_INPUT_FORMAT = HEX, that is what the cast means."""
    return execute(cursor, command.replace("CAST(? AS BINARY)", "TO_BINARY(?, 'HEX')"), *args, **kwargs)


FakeSnowflakeCursor.execute = execute_with_hex
# The package has a function of the same name.
server = import_module("fakesnow.server")
server.JSONResponse = JsonRows
# The driver's first statement sets those PARAMETERS.
server.shared_fs.nop_regexes = ["ALTER SESSION SET .*TIMEZONE"]
server.shared_fs.duck_conn.execute("SET GLOBAL autoinstall_known_extensions = false")
uvicorn.run(server.app, host="127.0.0.1", port=int(sys.argv[1]), access_log=False)
