-- AlterTable
ALTER TABLE "Worker" ADD COLUMN     "process" TEXT;

-- CreateTable
CREATE TABLE "Problem" (
    "id" UUID NOT NULL,
    "process" TEXT NOT NULL,
    "processName" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "summary" TEXT NOT NULL,
    "detail" TEXT NOT NULL,
    "since" TIMESTAMPTZ(3) NOT NULL,
    "until" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Problem_pkey" PRIMARY KEY ("id")
);
