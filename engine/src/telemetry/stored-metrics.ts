import { Gauge, Registry } from "prom-client";
import type { Engine } from "../engine.ts";
import { boundedLabel } from "./labels.ts";

const GAUGES = {
  queue_depth: { label: "queue", help: "Executions that no worker has taken yet." },
  queue_active: { label: "queue", help: "Executions that a worker holds." },
  queue_workers: { label: "queue", help: "Live workers that take from the queue." },
  queue_oldest_seconds: { help: "How long the oldest execution has been waiting for a worker." },
  runs: { label: "state", help: "Unfinished runs." },
  schedule_overdue_seconds: { help: "How long the most overdue scheduled run has been waiting to be made." },
  pool_slots: { label: "pool", help: "The size of the pool." },
  pool_slots_used: { label: "pool", help: "Slots of the pool that are taken." },
  pool_waiting: { label: "pool", help: "Tasks that are ready, and wait for slots of the pool." },
  workers: { help: "Workers whose lease is current." },
  worker_slots: { help: "Executions that live workers can perform at once." },
  load_errors: { help: "Errors in deployed DAG files." },
  alert_failed_tries: { help: "How often the alert that is waiting to be sent has failed." },
} satisfies Record<string, { label?: string; help: string }>;

interface Sample {
  name: keyof typeof GAUGES;
  label: string | null;
  value: number;
}

/** Of the whole installation, so every server gives the same. It reads only what is live, and never the history. */
export async function storedMetrics({ prisma, now }: Engine): Promise<Registry> {
  const time = now();
  const samples = await prisma.$queryRaw<Sample[]>`
    WITH live AS (SELECT queues, concurrency FROM "Worker" WHERE "leaseUntil" > now()),
    served AS (SELECT unnest(queues) AS queue FROM live),
    queues AS (
      SELECT queue, sum(depth) AS depth, sum(active) AS active, sum(workers) AS workers FROM (
        SELECT queue, (worker IS NULL)::int, (worker IS NOT NULL)::int, 0 FROM "Execution" WHERE "dueAt" IS NULL
        UNION ALL SELECT queue, 0, 0, 1 FROM served
      ) AS parts (queue, depth, active, workers) GROUP BY queue),
    used AS (SELECT pool AS name, sum(slots) AS taken FROM "Execution" GROUP BY pool),
    wanted AS (
      SELECT lane -> 'pool' ->> 'name' AS name, sum((lane ->> 'count')::int) AS waiting
      FROM "DagRun", jsonb_array_elements(demand -> 'lanes') AS lane WHERE demand IS NOT NULL GROUP BY 1)
    SELECT name, label, coalesce(value, 0)::float8 AS value FROM (
      SELECT sample.name, queue, sample.value FROM queues, LATERAL (
        VALUES ('queue_depth', depth), ('queue_active', active), ('queue_workers', workers)) AS sample (name, value)
      UNION ALL SELECT sample.name, pool.name, sample.value
        FROM "Pool" AS pool LEFT JOIN used USING (name) LEFT JOIN wanted USING (name), LATERAL (
          VALUES ('pool_slots', slots), ('pool_slots_used', taken), ('pool_waiting', waiting)) AS sample (name, value)
      UNION ALL SELECT 'runs', 'queued', count(*) FROM "DagRun" WHERE state = 'queued'
      UNION ALL SELECT 'runs', 'running', count(*) FROM "DagRun" WHERE state = 'running'
      UNION ALL SELECT 'queue_oldest_seconds', null, greatest(0, extract(epoch FROM ${time}::timestamptz - min("queuedAt")))
        FROM "Execution" WHERE worker IS NULL AND "dueAt" IS NULL
      UNION ALL SELECT 'schedule_overdue_seconds', null, greatest(0, extract(epoch FROM ${time}::timestamptz - min("nextDueAt")))
        FROM "Dag"
      UNION ALL SELECT 'workers', null, count(*) FROM live
      UNION ALL SELECT 'worker_slots', null, sum(concurrency) FROM live
      UNION ALL SELECT 'load_errors', null, count(*) FROM "LoadError"
      UNION ALL SELECT 'alert_failed_tries', null, max(failures) FROM "AlertMessage" WHERE NOT sent
    ) AS samples (name, label, value) ORDER BY label`;

  const registry = new Registry();
  for (const [name, spec] of Object.entries(GAUGES)) {
    const labelNames = "label" in spec ? [spec.label] : [];
    const gauge = new Gauge({ name: `zonda_${name}`, help: spec.help, labelNames, registers: [registry] });
    const bounded = boundedLabel();
    for (const { label, value } of samples.filter((sample) => sample.name === name)) {
      gauge.labels(...(label === null ? [] : [bounded(label)])).inc(value);
    }
  }
  return registry;
}
