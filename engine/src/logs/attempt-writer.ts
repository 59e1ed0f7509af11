import { storableText } from "@zonda/core/errors";
import type { InstanceId } from "@zonda/core/runs";
import { topics } from "../bus/topics.ts";
import { Batcher } from "../database/batcher.ts";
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
  readonly #chunks: Batcher<Chunk>;
  readonly #rendered: Batcher<Rendered>;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#chunks = new Batcher((chunks) => this.#insert(chunks), { database: engine.prisma });
    this.#rendered = new Batcher((rows) => this.#updateRendered(rows), { database: engine.prisma });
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

  async #updateRendered(rows: Rendered[]): Promise<void> {
    const given = JSON.stringify(rows.map((row) => ({ ...row, number: row.attempt })));
    await this.#engine.prisma.$executeRaw`
      UPDATE "Attempt" AS old SET rendered = new.rendered FROM json_populate_recordset(null::"Attempt", ${given}::json) AS new
      WHERE (old."runKey", old."taskId", old."mapIndex", old.number) = (new."runKey", new."taskId", new."mapIndex", new.number)
        AND old."runKey" = ANY(${rows.map(({ runKey }) => runKey)}::uuid[])`;
    this.#engine.bus.announce(...rows.map(({ runKey }) => topics.progress(runKey)));
  }

  async #insert(chunks: Chunk[]): Promise<void> {
    const rows = JSON.stringify(chunks.map((chunk) => ({ ...chunk, end: chunk.text.length })));
    await this.#engine.prisma.$transaction([
      // A hook may write to the log of an attempt while that attempt does. Each chunk must start where the last ended.
      this.#engine.prisma.$executeRaw`
        SELECT pg_advisory_xact_lock(1, lock) FROM (
          SELECT DISTINCT hashtext(name) AS lock FROM unnest(${chunks.map(logName)}::text[]) AS name ORDER BY 1) AS logs`,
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
