import { storableText } from "@zonda/core/errors";
import type { InstanceId } from "@zonda/core/runs";
import { topics } from "../bus/topics.ts";
import { lockTimeout, type Try } from "../database/lock-waits.ts";
import { LockingBatcher } from "../database/locking-batcher.ts";
import type { Engine } from "../engine.ts";

export interface AttemptId extends InstanceId {
  runKey: string;
  attempt: number;
}

interface Chunk extends AttemptId {
  writeId: string;
  text: string;
}

interface Rendered extends AttemptId {
  rendered: string;
}

/** What an attempt tells while it runs: its log, its progress and its rendered fields. None locks the run. */
export class AttemptWriter {
  readonly #engine: Engine;
  readonly #chunks: LockingBatcher<Chunk>;
  readonly #rendered: LockingBatcher<Rendered>;

  constructor(engine: Engine) {
    this.#engine = engine;
    const options = { keyOf: ({ runKey }: AttemptId) => runKey, waits: engine.lockWaits, database: engine.prisma };
    this.#chunks = new LockingBatcher<Chunk>((chunks, how) => this.#insert(chunks, how), options);
    this.#rendered = new LockingBatcher<Rendered>((rows, how) => this.#updateRendered(rows, how), options);
  }

  /** A second write with the same `writeId` adds nothing. */
  append(to: AttemptId, writeId: string, text: string): Promise<void> {
    return this.#chunks.add({ ...to, writeId, text: storableText(text) });
  }

  async progress(
    { runKey, taskId, mapIndex, attempt }: AttemptId,
    progress: { done: number; total: number },
  ): Promise<void> {
    await this.#engine.prisma.attempt.updateMany({
      where: { runKey, taskId, mapIndex, number: attempt },
      data: { progress },
    });
    this.#engine.bus.announce(topics.progress(runKey));
  }

  keepRendered(of: AttemptId, json: string): Promise<void> {
    return this.#rendered.add({ ...of, rendered: json });
  }

  async #updateRendered(rows: Rendered[], how: Try): Promise<void> {
    const given = JSON.stringify(rows.map((row) => ({ ...row, number: row.attempt })));
    await this.#engine.prisma.$executeRaw`
      UPDATE "Attempt" AS old SET rendered = new.rendered FROM json_populate_recordset(null::"Attempt", ${given}::json) AS new
      WHERE (old."runKey", old."taskId", old."mapIndex", old.number) = (new."runKey", new."taskId", new."mapIndex", new.number)
        AND old."runKey" = ANY(${rows.map(({ runKey }) => runKey)}::uuid[]) AND (SELECT ${lockTimeout(how)}) IS NOT NULL`;
    this.#engine.bus.announce(...rows.map(({ runKey }) => topics.progress(runKey)));
  }

  async #insert(chunks: Chunk[], how: Try): Promise<void> {
    const rows = JSON.stringify(chunks.map((chunk) => ({ ...chunk, end: chunk.text.length })));
    await this.#engine.prisma.$transaction([
      // A hook may write to the log of an attempt while that attempt does. Each chunk must start where the last ended.
      this.#engine.prisma.$executeRaw`
        SELECT pg_advisory_xact_lock(1, lock) FROM (
          SELECT DISTINCT hashtext(name) AS lock FROM unnest(${chunks.map(logName)}::text[]) AS name ORDER BY 1) AS logs
        WHERE (SELECT ${lockTimeout(how)}) IS NOT NULL`,
      this.#engine.prisma.$executeRaw`
        INSERT INTO "LogChunk" ("runKey", "taskId", "mapIndex", attempt, "writeId", text, "end")
        SELECT "runKey", "taskId", "mapIndex", attempt, "writeId", text,
          sum("end") OVER (PARTITION BY "runKey", "taskId", "mapIndex", attempt ORDER BY "writeId") + coalesce((
            SELECT max("end") FROM "LogChunk" AS old
            WHERE (old."runKey", old."taskId", old."mapIndex", old.attempt) = (new."runKey", new."taskId", new."mapIndex", new.attempt)
          ), 0)
        FROM json_populate_recordset(null::"LogChunk", ${rows}::json) AS new
        WHERE (SELECT true FROM "LogChunk" WHERE "writeId" = new."writeId") IS NULL
          AND (SELECT true FROM "DagRun" WHERE key = new."runKey")`,
    ]);
    this.#engine.bus.announce(...chunks.map(({ runKey }) => topics.logs(runKey)));
  }
}

function logName({ runKey, taskId, mapIndex, attempt }: AttemptId): string {
  return `${runKey} ${taskId} ${mapIndex} ${attempt}`;
}
