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
