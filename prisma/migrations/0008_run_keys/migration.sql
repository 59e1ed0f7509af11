-- AlterTable
ALTER TABLE "DagRun" ADD COLUMN     "perKey" TEXT;
