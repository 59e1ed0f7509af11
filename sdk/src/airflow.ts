// What `import … from "zonda/airflow"` gives.
export { airflowOperator, timedelta } from "./authoring/airflow/operator.ts";
export { airflowParams, type AirflowParam } from "./authoring/airflow/params.ts";
export { pythonCallbacks, pythonElements, pythonSchedule, pythonTask } from "./authoring/airflow/replaced-dag.ts";
