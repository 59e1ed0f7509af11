-- AlterTable
ALTER TABLE "Dag" ADD COLUMN     "displayName" TEXT,
ADD COLUMN     "failuresCountFrom" TIMESTAMPTZ(3),
ADD COLUMN     "maxConsecutiveFailedRuns" INTEGER,
ADD COLUMN     "owners" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "pausedReason" TEXT;

-- AlterTable
ALTER TABLE "DagVersion" ADD COLUMN     "searchText" TEXT;

-- AlterTable
ALTER TABLE "DagVersion" ADD COLUMN     "pythonFolderHash" TEXT;

-- AddForeignKey
ALTER TABLE "DagVersion" ADD CONSTRAINT "DagVersion_pythonFolderHash_fkey" FOREIGN KEY ("pythonFolderHash") REFERENCES "Bundle"("hash") ON DELETE SET NULL ON UPDATE CASCADE NOT VALID;

-- AlterTable
ALTER TABLE "TaskInstance" ADD COLUMN     "skips" JSONB;

-- AlterTable
ALTER TABLE "AssetUpdate" ADD COLUMN     "mapIndex" INTEGER;

-- CreateTable
CREATE TABLE "StoreEntry" (
    "owner" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "data" TEXT NOT NULL,
    "secrets" TEXT,
    "runKey" UUID,

    CONSTRAINT "StoreEntry_pkey" PRIMARY KEY ("owner","key")
);

-- CreateIndex
CREATE INDEX "StoreEntry_runKey_idx" ON "StoreEntry"("runKey");

-- AddForeignKey
ALTER TABLE "StoreEntry" ADD CONSTRAINT "StoreEntry_runKey_fkey" FOREIGN KEY ("runKey") REFERENCES "DagRun"("key") ON DELETE CASCADE ON UPDATE CASCADE;
