-- AlterTable
ALTER TABLE "DagRun" ADD COLUMN     "perKey" TEXT;

-- CreateTable
CREATE TABLE "Event" (
    "uid" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "data" TEXT NOT NULL,
    "sentAt" TIMESTAMPTZ(3) NOT NULL,
    "sentBy" TEXT NOT NULL,
    "expireAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Event_pkey" PRIMARY KEY ("uid")
);

-- CreateTable
CREATE TABLE "EventWait" (
    "runKey" UUID NOT NULL,
    "taskId" TEXT NOT NULL,
    "mapIndex" INTEGER NOT NULL,
    "attempt" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "after" TIMESTAMPTZ(3),

    CONSTRAINT "EventWait_pkey" PRIMARY KEY ("runKey","taskId","mapIndex")
);

-- CreateTable
CREATE TABLE "EventUse" (
    "eventUid" UUID NOT NULL,
    "dagId" TEXT NOT NULL,
    "runKey" UUID NOT NULL,
    "runId" TEXT NOT NULL,
    "taskId" TEXT NOT NULL,
    "mapIndex" INTEGER NOT NULL,
    "refusal" TEXT,
    "pending" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "EventUse_pkey" PRIMARY KEY ("runKey","taskId","mapIndex","eventUid")
);

-- CreateIndex
CREATE INDEX "Event_name_key_sentAt_idx" ON "Event"("name", "key", "sentAt");

-- CreateIndex
CREATE INDEX "Event_name_uid_idx" ON "Event"("name", "uid");

-- CreateIndex
CREATE INDEX "Event_expireAt_idx" ON "Event"("expireAt");

-- CreateIndex
CREATE UNIQUE INDEX "Event_name_id_key" ON "Event"("name", "id");

-- CreateIndex
CREATE INDEX "EventWait_name_key_idx" ON "EventWait"("name", "key");

-- CreateIndex
CREATE INDEX "EventUse_eventUid_dagId_runKey_idx" ON "EventUse"("eventUid", "dagId", "runKey");

-- CreateIndex
CREATE INDEX "EventUse_pending_idx" ON "EventUse"("runKey") WHERE (pending);

-- AddForeignKey
ALTER TABLE "EventWait" ADD CONSTRAINT "EventWait_runKey_fkey" FOREIGN KEY ("runKey") REFERENCES "DagRun"("key") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "EventUse" ADD CONSTRAINT "EventUse_eventUid_fkey" FOREIGN KEY ("eventUid") REFERENCES "Event"("uid") ON DELETE CASCADE ON UPDATE CASCADE;

-- AlterTable
ALTER TABLE "Dag" ADD COLUMN     "maxActiveRunsPerKey" INTEGER;

-- AlterTable
ALTER TABLE "DagRun" ADD COLUMN     "placeInLine" BIGINT,
ADD COLUMN     "replacedBy" TEXT;

-- CreateTable
CREATE TABLE "KeyTurn" (
    "dagId" TEXT NOT NULL,
    "perKey" TEXT NOT NULL,
    "turnAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "KeyTurn_pkey" PRIMARY KEY ("dagId","perKey")
);

-- CreateTable
CREATE TABLE "SharedTrigger" (
    "dagId" TEXT NOT NULL,
    "runId" TEXT NOT NULL,
    "givenRunId" TEXT NOT NULL,
    "outcome" TEXT NOT NULL,
    "params" TEXT,
    "logicalDate" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "SharedTrigger_pkey" PRIMARY KEY ("dagId","runId")
);

-- CreateIndex
CREATE INDEX "KeyTurn_dagId_turnAt_perKey_idx" ON "KeyTurn"("dagId", "turnAt", "perKey");

-- CreateIndex
CREATE INDEX "SharedTrigger_dagId_givenRunId_idx" ON "SharedTrigger"("dagId", "givenRunId");

-- CreateIndex
CREATE INDEX "DagRun_queued_idx" ON "DagRun"("dagId", "perKey", "placeInLine", "key") WHERE (state = 'queued'::"RunState");

-- CreateIndex
CREATE INDEX "DagRun_without_turn_idx" ON "DagRun"("dagId") WHERE ((state = 'queued'::"RunState") AND ("perKey" IS NOT NULL) AND ("placeInLine" IS NULL));

-- AlterTable
ALTER TABLE "Execution" ADD COLUMN     "inRate" BOOLEAN;

-- AlterTable
ALTER TABLE "Pool" ADD COLUMN     "rate" TEXT;

-- AlterTable
ALTER TABLE "TaskInstance" ADD COLUMN     "askedRetries" INTEGER NOT NULL DEFAULT 0;

-- CreateTable
CREATE TABLE "PoolCall" (
    "executionId" TEXT NOT NULL,
    "poolName" TEXT NOT NULL,
    "startedAt" TIMESTAMPTZ(6),

    CONSTRAINT "PoolCall_pkey" PRIMARY KEY ("executionId")
);

-- CreateIndex
CREATE INDEX "PoolCall_poolName_startedAt_idx" ON "PoolCall"("poolName", "startedAt");

-- CreateIndex
CREATE INDEX "PoolCall_unstarted_idx" ON "PoolCall"("executionId") WHERE ("startedAt" IS NULL);

-- AddForeignKey
ALTER TABLE "PoolCall" ADD CONSTRAINT "PoolCall_poolName_fkey" FOREIGN KEY ("poolName") REFERENCES "Pool"("name") ON DELETE CASCADE ON UPDATE CASCADE;

-- AlterTable
ALTER TABLE "DagRun" ADD COLUMN     "labels" JSONB;

-- CreateTable
CREATE TABLE "RunLabel" (
    "name" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "runKey" UUID NOT NULL,

    CONSTRAINT "RunLabel_pkey" PRIMARY KEY ("name","value","runKey")
);

-- CreateIndex
CREATE INDEX "RunLabel_runKey_idx" ON "RunLabel"("runKey");

-- CreateIndex
CREATE INDEX "DagRun_perKey_key_idx" ON "DagRun"("perKey", "key") WHERE ("perKey" IS NOT NULL);

-- AddForeignKey
ALTER TABLE "RunLabel" ADD CONSTRAINT "RunLabel_runKey_fkey" FOREIGN KEY ("runKey") REFERENCES "DagRun"("key") ON DELETE CASCADE ON UPDATE CASCADE;

-- CreateTable
CREATE TABLE "State" (
    "dagId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "data" TEXT NOT NULL,
    "secrets" TEXT,
    "version" TEXT NOT NULL,
    "runKey" UUID NOT NULL,
    "runId" TEXT NOT NULL,
    "logicalDate" TIMESTAMPTZ(3) NOT NULL,
    "taskId" TEXT NOT NULL,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "State_pkey" PRIMARY KEY ("dagId","key","name")
);

-- CreateTable
CREATE TABLE "SeenState" (
    "runKey" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "version" TEXT,

    CONSTRAINT "SeenState_pkey" PRIMARY KEY ("runKey","name")
);

-- AddForeignKey
ALTER TABLE "SeenState" ADD CONSTRAINT "SeenState_runKey_fkey" FOREIGN KEY ("runKey") REFERENCES "DagRun"("key") ON DELETE CASCADE ON UPDATE CASCADE;

-- AlterTable
ALTER TABLE "AssetUpdate" ADD COLUMN     "createdBy" TEXT,
ADD COLUMN     "data" TEXT,
ADD COLUMN     "requestId" TEXT;

-- CreateIndex
CREATE UNIQUE INDEX "AssetUpdate_uri_requestId_key" ON "AssetUpdate"("uri", "requestId") WHERE ("requestId" IS NOT NULL);

-- AlterTable
ALTER TABLE "TaskInstance" ADD COLUMN     "cachedFrom" TEXT;

-- CreateTable
CREATE TABLE "CacheEntry" (
    "id" TEXT NOT NULL,
    "given" TEXT NOT NULL,
    "reads" TEXT NOT NULL,
    "runKey" UUID NOT NULL,
    "taskId" TEXT NOT NULL,
    "mapIndex" INTEGER NOT NULL,
    "attempt" INTEGER NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "CacheEntry_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "CacheEntry_given_createdAt_idx" ON "CacheEntry"("given", "createdAt");

-- CreateIndex
CREATE INDEX "CacheEntry_runKey_idx" ON "CacheEntry"("runKey");

-- AddForeignKey
ALTER TABLE "CacheEntry" ADD CONSTRAINT "CacheEntry_runKey_fkey" FOREIGN KEY ("runKey") REFERENCES "DagRun"("key") ON DELETE CASCADE ON UPDATE CASCADE;
