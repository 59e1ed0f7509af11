-- AlterTable
ALTER TABLE "Worker" ADD COLUMN     "givenUp" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "tasksEndBy" TIMESTAMPTZ(3);

-- CreateIndex
CREATE INDEX "Execution_stopping_idx" ON "Execution"("stopping") WHERE (stopping);

-- CreateTable
CREATE TABLE "Process" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "format" INTEGER NOT NULL,
    "migration" TEXT NOT NULL,
    "heldUntil" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Process_pkey" PRIMARY KEY ("id")
);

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
