/** Airflow's commands that have another name here. */
const RENAMED = new Map([
  ["standalone", "dev"],
  ["api-server", "server"],
  ["webserver", "server"],
  ["scheduler", "server"],
  ["celery worker", "worker"],
  ["dags trigger", "trigger"],
  ["dags test", "run"],
  ["dags backfill", "backfill"],
  ["dags details", "dags show"],
  ["dags list-runs", "runs list"],
  ["dags list-import-errors", "check"],
  ["dags next-execution", "dags next"],
  ["dags state", "runs show"],
  ["tasks list", "dags show"],
  ["tasks test", "run --task"],
  ["tasks clear", "clear"],
  ["tasks state", "runs show"],
  ["tasks failed-deps", "runs show"],
  ["connections add", "connections set"],
  ["users create", "tokens create"],
  ["rotate-fernet-key", "rotate-key"],
]);

export function zondaCommandFor([first = "", second = ""]: readonly string[]): string | undefined {
  return RENAMED.get(`${first} ${second}`) ?? RENAMED.get(first);
}
