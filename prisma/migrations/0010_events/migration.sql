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
