import type { InstanceId, StoredValue, ValueName } from "@zonda/core/runs";
import type { Encoded } from "@zonda/core/values";
import { Batcher } from "../database/batcher.ts";
import { groupBy } from "../database/groups.ts";
import type { Engine } from "../engine.ts";
import { type Carried, carriedBy, openCarried } from "../secrets/carried.ts";
import { readStored } from "./read.ts";

const BYTES_PER_QUERY = 8_000_000;

const CARRIED_BY_INSTANCE = carriedBy("instance");

interface Row {
  returned: boolean | null;
  data: Encoded | null;
  carried: Carried;
}

interface Reading extends InstanceId {
  runKey: string;
  name: ValueName;
  row?: Row;
  /** Until it has been read. */
  onRead?: () => void;
}

/** Reads the values that tasks ask for. Those that are asked for together share a query, if they fit. */
export class ValueReader {
  readonly #engine: Engine;
  readonly #readings: Batcher<Reading>;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#readings = new Batcher((batch) => this.#readAll(batch), { database: engine.prisma });
  }

  /** With the secrets that it may hold. */
  async read(
    runKey: string,
    { taskId, mapIndex }: InstanceId,
    name: ValueName,
  ): Promise<StoredValue & { secrets: string[] }> {
    const reading: Reading = { runKey, taskId, mapIndex, name };
    await new Promise<void>((resolve, reject) => {
      reading.onRead = resolve;
      this.#readings.add(reading).catch(reject);
    });
    const { row } = reading;
    reading.row = undefined;
    return {
      returned: row?.returned ?? false,
      data: row?.data ? await readStored(this.#engine, row.data) : undefined,
      secrets: openCarried(this.#engine.keyring, row?.carried ?? []),
    };
  }

  /** Hands over each query's rows at once, so that a batch of large values is never in memory together. */
  async #readAll(batch: Reading[]): Promise<void> {
    const waiting = batch.filter(({ onRead }) => onRead);
    const unread = [...groupBy(waiting, keyOf).values()];
    while (unread.length > 0) {
      const rows = await this.#readFirst(unread.flatMap((readings) => readings.slice(0, 1)));
      for (const [index, readings] of unread.splice(0, rows.length).entries()) {
        for (const reading of readings) {
          reading.row = rows[index];
          reading.onRead?.();
          reading.onRead = undefined;
        }
      }
    }
  }

  /** As many as fit in one query, and at least one. */
  #readFirst(wanted: Reading[]): Promise<Row[]> {
    // Each LIMIT keeps it a look-up by key, whatever the size of the table when it was planned.
    return this.#engine.prisma.$queryRaw<Row[]>`
      SELECT returned, data, ${CARRIED_BY_INSTANCE} AS carried FROM (
        SELECT ordinality, instance."runKey", instance."taskId", instance."mapIndex", data,
          returned AND state = 'success' AS returned,
          sum(coalesce(octet_length(data), 0)) OVER (ORDER BY ordinality) AS bytes
        FROM ROWS FROM (
          json_to_recordset(${JSON.stringify(wanted)}::json) AS ("runKey" uuid, "taskId" text, "mapIndex" int, name text)
        ) WITH ORDINALITY AS wanted
        LEFT JOIN LATERAL (
          SELECT "runKey", "taskId", "mapIndex", state, returned FROM "TaskInstance"
          WHERE ("runKey", "taskId", "mapIndex") = (wanted."runKey", wanted."taskId", wanted."mapIndex") AND NOT removed
          LIMIT 1
        ) AS instance ON true
        LEFT JOIN LATERAL (
          SELECT data FROM "Value" AS value
          WHERE (value."runKey", value."taskId", value."mapIndex") = (instance."runKey", instance."taskId", instance."mapIndex")
            AND value.name = wanted.name AND (value.name <> 'output' OR state = 'success')
          LIMIT 1
        ) AS value ON true
      ) AS instance
      WHERE ordinality = 1 OR bytes <= ${BYTES_PER_QUERY}::int
      ORDER BY ordinality`;
  }
}

function keyOf({ runKey, taskId, mapIndex, name }: Reading): string {
  return JSON.stringify([runKey, taskId, mapIndex, name]);
}
