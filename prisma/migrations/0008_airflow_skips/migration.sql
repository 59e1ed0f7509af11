-- AlterTable
ALTER TABLE "TaskInstance" ADD COLUMN     "skips" JSONB;
