-- CreateEnum
CREATE TYPE "RunState" AS ENUM ('queued', 'running', 'success', 'failed', 'cancelled');

-- CreateEnum
CREATE TYPE "RunType" AS ENUM ('scheduled', 'manual', 'backfill', 'asset');

-- CreateEnum
CREATE TYPE "TaskState" AS ENUM ('pending', 'scheduled', 'queued', 'running', 'waiting', 'up_for_retry', 'success', 'failed', 'cancelled', 'skipped', 'upstream_failed');

-- CreateEnum
CREATE TYPE "BackfillStep" AS ENUM ('pending', 'skipped', 'made');

-- CreateEnum
CREATE TYPE "Role" AS ENUM ('viewer', 'operator', 'admin');

-- CreateTable
CREATE TABLE "Bundle" (
    "hash" TEXT NOT NULL,
    "code" BYTEA NOT NULL,
    "sourceMap" TEXT NOT NULL,
    "sources" JSON NOT NULL,

    CONSTRAINT "Bundle_pkey" PRIMARY KEY ("hash")
);

-- CreateTable
CREATE TABLE "Dag" (
    "id" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "file" TEXT NOT NULL,
    "description" TEXT,
    "tags" TEXT[],
    "maxActiveRuns" INTEGER NOT NULL,
    "paused" BOOLEAN NOT NULL DEFAULT false,
    "cursor" JSONB,
    "nextDueAt" TIMESTAMPTZ(3),
    "consumes" TEXT[],
    "produces" TEXT[],
    "waitsFor" TEXT[],
    "triggers" TEXT[],
    "versionId" TEXT NOT NULL,
    "removedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Dag_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "DagVersion" (
    "id" TEXT NOT NULL,
    "dagId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "manifest" JSON NOT NULL,
    "bundleHash" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "DagVersion_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "LoadError" (
    "id" UUID NOT NULL,
    "source" TEXT NOT NULL,
    "file" TEXT NOT NULL,
    "failure" JSONB NOT NULL,

    CONSTRAINT "LoadError_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "DagRun" (
    "key" UUID NOT NULL,
    "dagId" TEXT NOT NULL,
    "runId" TEXT NOT NULL,
    "type" "RunType" NOT NULL,
    "versionId" TEXT NOT NULL,
    "state" "RunState" NOT NULL DEFAULT 'queued',
    "revision" INTEGER NOT NULL DEFAULT 0,
    "changedIn" BIGINT NOT NULL DEFAULT 0,
    "params" TEXT NOT NULL,
    "logicalDate" TIMESTAMPTZ(3) NOT NULL,
    "intervalStart" TIMESTAMPTZ(3) NOT NULL,
    "intervalEnd" TIMESTAMPTZ(3) NOT NULL,
    "dueAt" TIMESTAMPTZ(3) NOT NULL,
    "previousSuccess" TIMESTAMPTZ(3),
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "startedAt" TIMESTAMPTZ(3),
    "endedAt" TIMESTAMPTZ(3),
    "failure" JSONB,
    "verdict" "RunState",
    "paramsChecked" BOOLEAN NOT NULL DEFAULT false,
    "executionCount" INTEGER NOT NULL DEFAULT 0,
    "slasChecked" INTEGER NOT NULL DEFAULT 0,
    "slaMissed" BOOLEAN NOT NULL DEFAULT false,
    "wakeAt" TIMESTAMPTZ(3),
    "demand" JSONB,

    CONSTRAINT "DagRun_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "CleanedRun" (
    "key" UUID NOT NULL,
    "dagId" TEXT NOT NULL,
    "runId" TEXT NOT NULL,
    "type" "RunType" NOT NULL,
    "state" "RunState" NOT NULL,
    "logicalDate" TIMESTAMPTZ(3) NOT NULL,
    "intervalStart" TIMESTAMPTZ(3) NOT NULL,
    "intervalEnd" TIMESTAMPTZ(3) NOT NULL,
    "startedAt" TIMESTAMPTZ(3),
    "tasks" JSONB NOT NULL,

    CONSTRAINT "CleanedRun_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "TaskInstance" (
    "runKey" UUID NOT NULL,
    "taskId" TEXT NOT NULL,
    "mapIndex" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "revision" INTEGER NOT NULL,
    "removed" BOOLEAN NOT NULL,
    "state" "TaskState" NOT NULL,
    "attempt" INTEGER NOT NULL,
    "failures" INTEGER NOT NULL,
    "returned" BOOLEAN NOT NULL,
    "executionId" TEXT,
    "label" TEXT,
    "note" TEXT,
    "startedAt" TIMESTAMPTZ(3),
    "endedAt" TIMESTAMPTZ(3),
    "dueAt" TIMESTAMPTZ(3),
    "deadline" TIMESTAMPTZ(3),
    "upstream" JSONB NOT NULL,
    "children" JSONB,
    "chosen" JSONB,
    "wait" JSONB,
    "watches" TEXT,
    "failure" JSONB,

    CONSTRAINT "TaskInstance_pkey" PRIMARY KEY ("runKey","taskId","mapIndex")
);

-- CreateTable
CREATE TABLE "Attempt" (
    "runKey" UUID NOT NULL,
    "taskId" TEXT NOT NULL,
    "mapIndex" INTEGER NOT NULL,
    "number" INTEGER NOT NULL,
    "state" "TaskState" NOT NULL,
    "versionId" TEXT NOT NULL,
    "worker" TEXT,
    "startedAt" TIMESTAMPTZ(3) NOT NULL,
    "endedAt" TIMESTAMPTZ(3),
    "failure" JSONB,
    "progress" JSONB,
    "rendered" TEXT,

    CONSTRAINT "Attempt_pkey" PRIMARY KEY ("runKey","taskId","mapIndex","number")
);

-- CreateTable
CREATE TABLE "Execution" (
    "id" TEXT NOT NULL,
    "runKey" UUID NOT NULL,
    "revision" INTEGER NOT NULL,
    "call" TEXT NOT NULL,
    "taskId" TEXT NOT NULL,
    "mapIndex" INTEGER NOT NULL,
    "attempt" INTEGER NOT NULL,
    "queue" TEXT NOT NULL,
    "priority" INTEGER NOT NULL,
    "pool" TEXT,
    "slots" INTEGER NOT NULL,
    "worker" TEXT,
    "stopping" BOOLEAN NOT NULL,
    "repeats" INTEGER NOT NULL,
    "payload" JSONB,
    "queuedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Execution_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Value" (
    "runKey" UUID NOT NULL,
    "taskId" TEXT NOT NULL,
    "mapIndex" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "data" TEXT NOT NULL,

    CONSTRAINT "Value_pkey" PRIMARY KEY ("runKey","taskId","mapIndex","name")
);

-- CreateTable
CREATE TABLE "OutputObject" (
    "pointer" TEXT NOT NULL,
    "executionId" TEXT NOT NULL,
    "runKey" UUID NOT NULL,
    "taskId" TEXT NOT NULL,
    "mapIndex" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "written" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "OutputObject_pkey" PRIMARY KEY ("pointer")
);

-- CreateTable
CREATE TABLE "CarriedSecrets" (
    "id" TEXT NOT NULL,
    "runKey" UUID,
    "taskId" TEXT,
    "mapIndex" INTEGER,
    "sealed" TEXT NOT NULL,

    CONSTRAINT "CarriedSecrets_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "LogChunk" (
    "runKey" UUID NOT NULL,
    "taskId" TEXT NOT NULL,
    "mapIndex" INTEGER NOT NULL,
    "attempt" INTEGER NOT NULL,
    "end" INTEGER NOT NULL,
    "writeId" TEXT NOT NULL,
    "text" TEXT NOT NULL,

    CONSTRAINT "LogChunk_pkey" PRIMARY KEY ("runKey","taskId","mapIndex","attempt","end")
);

-- CreateTable
CREATE TABLE "Backfill" (
    "id" TEXT NOT NULL,
    "dagId" TEXT NOT NULL,
    "requestIds" TEXT[],
    "start" TIMESTAMPTZ(3) NOT NULL,
    "end" TIMESTAMPTZ(3) NOT NULL,
    "params" TEXT NOT NULL,
    "concurrency" INTEGER NOT NULL,
    "rerun" BOOLEAN NOT NULL,
    "markSuccess" BOOLEAN NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "createdBy" TEXT NOT NULL,
    "endedAt" TIMESTAMPTZ(3),
    "cancelledBy" TEXT,

    CONSTRAINT "Backfill_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "BackfillDate" (
    "backfillId" TEXT NOT NULL,
    "logicalDate" TIMESTAMPTZ(3) NOT NULL,
    "intervalStart" TIMESTAMPTZ(3) NOT NULL,
    "intervalEnd" TIMESTAMPTZ(3) NOT NULL,
    "step" "BackfillStep" NOT NULL,
    "runKey" UUID,

    CONSTRAINT "BackfillDate_pkey" PRIMARY KEY ("backfillId","logicalDate")
);

-- CreateTable
CREATE TABLE "Pool" (
    "name" TEXT NOT NULL,
    "slots" INTEGER NOT NULL,
    "description" TEXT,

    CONSTRAINT "Pool_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "Variable" (
    "id" TEXT NOT NULL,
    "sealed" TEXT NOT NULL,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Variable_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Connection" (
    "id" TEXT NOT NULL,
    "sealed" TEXT NOT NULL,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Connection_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AssetUpdate" (
    "id" UUID NOT NULL,
    "uri" TEXT NOT NULL,
    "dagId" TEXT NOT NULL,
    "runId" TEXT NOT NULL,
    "taskId" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "AssetUpdate_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AssetDelivery" (
    "updateId" UUID NOT NULL,
    "dagId" TEXT NOT NULL,
    "runKey" UUID,

    CONSTRAINT "AssetDelivery_pkey" PRIMARY KEY ("updateId","dagId")
);

-- CreateTable
CREATE TABLE "Worker" (
    "id" TEXT NOT NULL,
    "host" TEXT NOT NULL,
    "queues" TEXT[],
    "concurrency" INTEGER NOT NULL,
    "keyIds" TEXT[],
    "startedAt" TIMESTAMPTZ(3) NOT NULL,
    "leaseUntil" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Worker_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AuditEntry" (
    "id" UUID NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "actor" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "details" JSONB NOT NULL,

    CONSTRAINT "AuditEntry_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Setting" (
    "name" TEXT NOT NULL,
    "value" TEXT NOT NULL,

    CONSTRAINT "Setting_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "Token" (
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "role" "Role" NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "createdBy" TEXT NOT NULL,
    "expiresAt" TIMESTAMPTZ(3),

    CONSTRAINT "Token_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "SourceCopy" (
    "source" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "appearedAt" TIMESTAMPTZ(6) NOT NULL,
    "heldUntil" TIMESTAMPTZ(3) NOT NULL,
    "deployedAt" TIMESTAMPTZ(3),

    CONSTRAINT "SourceCopy_pkey" PRIMARY KEY ("source","digest")
);

-- CreateIndex
CREATE UNIQUE INDEX "Dag_versionId_key" ON "Dag"("versionId");

-- CreateIndex
CREATE INDEX "Dag_source_idx" ON "Dag"("source");

-- CreateIndex
CREATE INDEX "Dag_nextDueAt_idx" ON "Dag"("nextDueAt") WHERE ("nextDueAt" IS NOT NULL);

-- CreateIndex
CREATE UNIQUE INDEX "DagVersion_dagId_number_key" ON "DagVersion"("dagId", "number");

-- CreateIndex
CREATE INDEX "LoadError_source_idx" ON "LoadError"("source");

-- CreateIndex
CREATE INDEX "DagRun_dagId_key_idx" ON "DagRun"("dagId", "key");

-- CreateIndex
CREATE INDEX "DagRun_dagId_logicalDate_idx" ON "DagRun"("dagId", "logicalDate");

-- CreateIndex
CREATE INDEX "DagRun_dagId_intervalEnd_idx" ON "DagRun"("dagId", "intervalEnd") WHERE (state = 'success'::"RunState");

-- CreateIndex
CREATE INDEX "DagRun_state_dagId_idx" ON "DagRun"("state", "dagId");

-- CreateIndex
CREATE INDEX "DagRun_changedIn_idx" ON "DagRun"("changedIn");

-- CreateIndex
CREATE INDEX "DagRun_wakeAt_idx" ON "DagRun"("wakeAt") WHERE ("wakeAt" IS NOT NULL);

-- CreateIndex
CREATE INDEX "DagRun_demand_idx" ON "DagRun"("dueAt") WHERE (demand IS NOT NULL);

-- CreateIndex
CREATE UNIQUE INDEX "DagRun_dagId_runId_key" ON "DagRun"("dagId", "runId");

-- CreateIndex
CREATE INDEX "CleanedRun_dagId_runId_idx" ON "CleanedRun"("dagId", "runId");

-- CreateIndex
CREATE INDEX "CleanedRun_dagId_logicalDate_idx" ON "CleanedRun"("dagId", "logicalDate");

-- CreateIndex
CREATE INDEX "CleanedRun_dagId_intervalEnd_idx" ON "CleanedRun"("dagId", "intervalEnd") WHERE (state = 'success'::"RunState");

-- CreateIndex
CREATE INDEX "TaskInstance_runKey_revision_position_mapIndex_idx" ON "TaskInstance"("runKey", "revision", "position", "mapIndex") WHERE (revision >= 0);

-- CreateIndex
CREATE INDEX "TaskInstance_runKey_position_mapIndex_idx" ON "TaskInstance"("runKey", "position", "mapIndex") WHERE ("position" >= 0);

-- CreateIndex
CREATE INDEX "TaskInstance_waiting_idx" ON "TaskInstance"("runKey", "position", "mapIndex") WHERE (state = 'waiting'::"TaskState");

-- CreateIndex
CREATE INDEX "TaskInstance_watches_idx" ON "TaskInstance"("watches") WHERE (watches IS NOT NULL);

-- CreateIndex
CREATE INDEX "TaskInstance_dueAt_idx" ON "TaskInstance"("dueAt") WHERE ("dueAt" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Execution_runKey_idx" ON "Execution"("runKey");

-- CreateIndex
CREATE INDEX "CarriedSecrets_runKey_taskId_mapIndex_idx" ON "CarriedSecrets"("runKey", "taskId", "mapIndex");

-- CreateIndex
CREATE UNIQUE INDEX "LogChunk_writeId_key" ON "LogChunk"("writeId");

-- CreateIndex
CREATE INDEX "Backfill_dagId_id_idx" ON "Backfill"("dagId", "id");

-- CreateIndex
CREATE INDEX "Backfill_open_idx" ON "Backfill"("id") WHERE ("endedAt" IS NULL);

-- CreateIndex
CREATE UNIQUE INDEX "BackfillDate_runKey_key" ON "BackfillDate"("runKey");

-- CreateIndex
CREATE INDEX "BackfillDate_pending_idx" ON "BackfillDate"("backfillId", "logicalDate") WHERE (step = 'pending'::"BackfillStep");

-- CreateIndex
CREATE INDEX "AssetUpdate_uri_at_idx" ON "AssetUpdate"("uri", "at");

-- CreateIndex
CREATE INDEX "AssetDelivery_runKey_dagId_idx" ON "AssetDelivery"("runKey", "dagId");

-- CreateIndex
CREATE UNIQUE INDEX "Token_hash_key" ON "Token"("hash");

-- AddForeignKey
ALTER TABLE "Dag" ADD CONSTRAINT "Dag_versionId_fkey" FOREIGN KEY ("versionId") REFERENCES "DagVersion"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DagVersion" ADD CONSTRAINT "DagVersion_bundleHash_fkey" FOREIGN KEY ("bundleHash") REFERENCES "Bundle"("hash") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DagRun" ADD CONSTRAINT "DagRun_dagId_fkey" FOREIGN KEY ("dagId") REFERENCES "Dag"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DagRun" ADD CONSTRAINT "DagRun_versionId_fkey" FOREIGN KEY ("versionId") REFERENCES "DagVersion"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TaskInstance" ADD CONSTRAINT "TaskInstance_runKey_fkey" FOREIGN KEY ("runKey") REFERENCES "DagRun"("key") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Attempt" ADD CONSTRAINT "Attempt_runKey_taskId_mapIndex_fkey" FOREIGN KEY ("runKey", "taskId", "mapIndex") REFERENCES "TaskInstance"("runKey", "taskId", "mapIndex") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Execution" ADD CONSTRAINT "Execution_runKey_fkey" FOREIGN KEY ("runKey") REFERENCES "DagRun"("key") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Value" ADD CONSTRAINT "Value_runKey_fkey" FOREIGN KEY ("runKey") REFERENCES "DagRun"("key") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CarriedSecrets" ADD CONSTRAINT "CarriedSecrets_runKey_fkey" FOREIGN KEY ("runKey") REFERENCES "DagRun"("key") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "LogChunk" ADD CONSTRAINT "LogChunk_runKey_fkey" FOREIGN KEY ("runKey") REFERENCES "DagRun"("key") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Backfill" ADD CONSTRAINT "Backfill_dagId_fkey" FOREIGN KEY ("dagId") REFERENCES "Dag"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "BackfillDate" ADD CONSTRAINT "BackfillDate_backfillId_fkey" FOREIGN KEY ("backfillId") REFERENCES "Backfill"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "BackfillDate" ADD CONSTRAINT "BackfillDate_runKey_fkey" FOREIGN KEY ("runKey") REFERENCES "DagRun"("key") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AssetDelivery" ADD CONSTRAINT "AssetDelivery_updateId_fkey" FOREIGN KEY ("updateId") REFERENCES "AssetUpdate"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AssetDelivery" ADD CONSTRAINT "AssetDelivery_runKey_fkey" FOREIGN KEY ("runKey") REFERENCES "DagRun"("key") ON DELETE CASCADE ON UPDATE CASCADE;
