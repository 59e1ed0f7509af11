-- AlterTable
ALTER TABLE "Dag" ADD COLUMN     "displayName" TEXT,
ADD COLUMN     "failuresCountFrom" TIMESTAMPTZ(3),
ADD COLUMN     "maxConsecutiveFailedRuns" INTEGER,
ADD COLUMN     "owners" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "pausedReason" TEXT;

-- AlterTable
ALTER TABLE "DagVersion" ADD COLUMN     "searchText" TEXT;
