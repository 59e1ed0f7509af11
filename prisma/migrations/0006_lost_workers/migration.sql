-- AlterTable
ALTER TABLE "Worker" ADD COLUMN     "givenUp" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "tasksEndBy" TIMESTAMPTZ(3);

-- CreateIndex
CREATE INDEX "Execution_stopping_idx" ON "Execution"("stopping") WHERE (stopping);
