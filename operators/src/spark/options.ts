/** What to submit, and where. */
export interface SparkOptions {
  /** The id of a `spark` connection. */
  connection: string;
  /** A jar or a Python file: a path on the worker, or a URL that Spark can read. */
  application: string;
  /** The application's arguments, which no shell reads. They are on the command line, so pass secrets in `conf`. */
  args?: (string | number)[];
  /** Spark properties. They are passed in a private file. */
  conf?: Record<string, string | number | boolean>;
  /** The driver's variables. */
  env?: Record<string, string | number | boolean>;
  /** A jar's main class. */
  mainClass?: string;
  /** What the cluster calls it. Default the DAG's id and the task's. */
  name?: string;
  /** In place of the connection's. */
  deployMode?: "client" | "cluster";
  /** More jars for the driver and the executors. */
  jars?: string[];
  /** Maven coordinates of more jars. */
  packages?: string[];
  /** Files for the Python path. */
  pyFiles?: string[];
  /** Files for each executor's working folder. */
  files?: string[];
  /** Archives to unpack there. */
  archives?: string[];
  /** The user to run it as. */
  proxyUser?: string;
}

/** The output of an application that succeeded. */
export interface SparkResult {
  /** In cluster mode: the driver's id, YARN's application id, or Kubernetes' "namespace:pod". */
  id?: string;
}
