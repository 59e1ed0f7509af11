-- AlterTable
ALTER TABLE "Worker" ADD COLUMN     "usesRedis" BOOLEAN;
