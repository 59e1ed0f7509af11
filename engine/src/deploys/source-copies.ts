import { createHash } from "node:crypto";
import type { DagFile } from "@zonda/core/dags";
import type { Engine } from "../engine.ts";
import { type Deployment, deploy } from "./deploy.ts";

/** Longer than a server takes to restart. */
const HELD_FOR_LEASES = 3;
/** Of those that no server holds. They are how a server that comes back with old files is known to be behind. */
const COPIES_REMEMBERED = 1_000;

interface CopyStatus {
  at: Date;
  isBehind: boolean;
  deployedAt: Date | null;
  olderDeployedAt: Date | null;
}

/**
 * One server's copy of a source that several watch, each through a folder that may lag. Files do not say how new they
 * are, so copies rank by when any server first saw them, and only the newest that some server holds is deployed.
 */
export class SourceCopy {
  readonly #engine: Engine;
  readonly #source: string;
  #files: readonly DagFile[] | undefined;
  #digest = "";
  #deployBegunAt: Date | undefined;

  constructor(engine: Engine, source: string) {
    this.#engine = engine;
    this.#source = source;
  }

  /** Call it with each new list of files, and at every sweep with the last. Never twice at once. */
  async offer(files: readonly DagFile[]): Promise<Deployment | "behind" | "deployed"> {
    if (files !== this.#files) await this.#replace(files);
    const { at, isBehind, deployedAt, olderDeployedAt } = await this.#hold();
    if (isBehind) return "behind";
    // The database must still have the record of this server's deploy, which a restore takes away with the deploy itself.
    const isSinceOwn = (time: Date | null): boolean => !!time && !!this.#deployBegunAt && time >= this.#deployBegunAt;
    if (isSinceOwn(deployedAt) && !isSinceOwn(olderDeployedAt)) return "deployed";

    const deployment = await deploy(this.#engine, this.#source, files);
    await this.#engine.prisma.$executeRaw`
      UPDATE "SourceCopy" SET "deployedAt" = now() WHERE source = ${this.#source} AND digest = ${this.#digest}`;
    await this.#engine.prisma.$executeRaw`
      DELETE FROM "SourceCopy" WHERE source = ${this.#source} AND "heldUntil" < now() AND digest IN (
        SELECT digest FROM "SourceCopy" WHERE source = ${this.#source} ORDER BY "appearedAt" DESC OFFSET ${COPIES_REMEMBERED})`;
    this.#deployBegunAt = at;
    return deployment;
  }

  async #replace(files: readonly DagFile[]): Promise<void> {
    const contents = files.map((file) => [
      file.path,
      "bundle" in file ? file.bundle.hash + (file.pythonFolder?.hash ?? "") : null,
    ]);
    const digest = createHash("sha256").update(JSON.stringify(contents)).digest("hex");
    if (this.#files && digest !== this.#digest) await this.#rank(digest);
    [this.#files, this.#digest, this.#deployBegunAt] = [files, digest, undefined];
  }

  /**
   * A change from the newest copy is newer still, even if it is a revert. From any other it is catching up, perhaps by
   * way of a commit that the others skipped, so it passes no copy: if it is the newest, they will come to it too.
   */
  async #rank(digest: string): Promise<void> {
    const { prisma } = this.#engine;
    if ((await this.#hold()).isBehind) {
      await prisma.$executeRaw`
        INSERT INTO "SourceCopy" (source, digest, "appearedAt", "heldUntil")
        SELECT source, ${digest}, "appearedAt" + interval '1 microsecond', now()
        FROM "SourceCopy" WHERE source = ${this.#source} AND digest = ${this.#digest}
        ON CONFLICT DO NOTHING`;
    } else {
      await prisma.$executeRaw`
        UPDATE "SourceCopy" SET "appearedAt" = now() WHERE source = ${this.#source} AND digest = ${digest}`;
    }
  }

  async #hold(): Promise<CopyStatus> {
    const { prisma, timing } = this.#engine;
    const [status] = await prisma.$queryRaw<[CopyStatus]>`
      WITH own AS (
        INSERT INTO "SourceCopy" (source, digest, "appearedAt", "heldUntil")
        VALUES (${this.#source}, ${this.#digest}, now(), now() + ${timing.leaseMs * HELD_FOR_LEASES} * interval '1 ms')
        ON CONFLICT (source, digest) DO UPDATE SET "heldUntil" = excluded."heldUntil"
        RETURNING source, digest, "appearedAt", "deployedAt"
      )
      SELECT date_trunc('milliseconds', now()) AS at, (SELECT "deployedAt" FROM own),
        coalesce(bool_or(other."appearedAt" > own."appearedAt" AND other."heldUntil" > now()), false) AS "isBehind",
        max(other."deployedAt") FILTER (WHERE other."appearedAt" < own."appearedAt") AS "olderDeployedAt"
      FROM own JOIN "SourceCopy" AS other ON other.source = own.source AND other.digest <> own.digest`;
    return status;
  }
}
