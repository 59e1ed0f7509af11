export { AirflowPython } from "./airflow-python.ts";
export type { PythonCallOptions } from "./fork-call.ts";
export type { Json, JsonObject, PythonCall, PythonResult } from "./protocol.ts";
