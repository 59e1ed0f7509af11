import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { clear } from "../../engine/src/repair/clear.ts";
import { py, useAirflow } from "./support/rig.ts";

const installed = mkdtempSync(join(tmpdir(), "zonda-backends-"));
afterAll(() => rmSync(installed, { recursive: true }));
writeFileSync(
  join(installed, "in_house_xcom.py"),
  py`
    import json
    from airflow.sdk.bases.xcom import BaseXCom

    class Prefixed(BaseXCom):
        @staticmethod
        def serialize_value(value, **_):
            return "kept:" + json.dumps(value)

        @staticmethod
        def deserialize_value(result):
            return json.loads(result.value.removeprefix("kept:"))
  `,
);
writeFileSync(join(installed, "connections.env"), "shop=postgres://me:from-the-backend@db/shop\n");

const rig = useAirflow(
  {
    "backends.py": py`
      import datetime as dt
      import airflow.sdk
      from airflow.sdk import DAG, BaseHook, task

      with DAG("backends"):
          @task
          def give():
              print("password:", BaseHook.get_connection("shop").password)
              return [1, 2]

          @task
          def double(n):
              return 2 * n

          double.expand(n=give())

      # Only Airflow 3.3 has retry policies.
      delay = {"retry_delay": dt.timedelta(0)}
      if hasattr(airflow.sdk, "ExceptionRetryPolicy"):
          policy = airflow.sdk.ExceptionRetryPolicy(rules=[airflow.sdk.RetryRule(exception=ValueError, **delay)])
          delay = {"retry_delay": dt.timedelta(days=1), "retry_policy": policy}

      with DAG("tries"):
          @task(retries=1, **delay)
          def count(ti):
              raise ValueError(f"{ti.try_number} of {ti.max_tries + 1}")

          count()
    `,
  },
  {
    env: {
      PYTHONPATH: installed,
      AIRFLOW__CORE__XCOM_BACKEND: "in_house_xcom.Prefixed",
      AIRFLOW__SECRETS__BACKEND: "airflow.secrets.local_filesystem.LocalFilesystemBackend",
      AIRFLOW__SECRETS__BACKEND_KWARGS: JSON.stringify({ connections_file_path: join(installed, "connections.env") }),
    },
  },
);

test("the backends that Airflow is configured with are used, and their secrets masked", async () => {
  expect(rig.errors).toEqual({});
  const key = await rig.stack.trigger("backends");
  expect((await rig.stack.finished(key)).tasks).toMatchObject({
    give: { error: undefined, output: "kept:[1, 2]" },
    "double[1]": { output: "kept:4" },
  });
  expect(await rig.stack.log(key, "give")).toContain("password: ***");
}, 180_000);

test("a retry policy sets the delay, and a clear gives a task its retries again", async () => {
  const { stack } = rig;
  const key = await stack.trigger("tries", { runId: "r" });
  expect((await stack.finished(key)).tasks.count.error).toBe("2 of 2");
  await clear(stack.engine, { dagId: "tries", runId: "r" });
  const again = await stack.until(key, ({ state, tasks }) => state === "failed" && tasks.count.attempts > 2);
  expect(again.tasks.count.error).toBe("4 of 4");
}, 180_000);
