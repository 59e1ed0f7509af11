-- AlterTable
ALTER TABLE "Dag" ADD COLUMN     "maxActiveRunsPerKey" INTEGER;

-- AlterTable
ALTER TABLE "DagRun" ADD COLUMN     "hasTurn" BOOLEAN NOT NULL DEFAULT false,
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
CREATE INDEX "DagRun_queued_idx" ON "DagRun"("dagId", "perKey", "changedIn", "key") WHERE (state = 'queued'::"RunState");

-- CreateIndex
CREATE INDEX "DagRun_without_turn_idx" ON "DagRun"("dagId") WHERE ((state = 'queued'::"RunState") AND ("perKey" IS NOT NULL) AND (NOT "hasTurn"));
