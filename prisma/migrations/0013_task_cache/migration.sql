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
