-- AlterTable
ALTER TABLE "Execution" ADD COLUMN     "dueAt" TIMESTAMPTZ(3),
ADD COLUMN     "retry" JSONB;

-- CreateTable
CREATE TABLE "HookFailure" (
    "id" TEXT NOT NULL,
    "runKey" UUID NOT NULL,
    "hook" TEXT NOT NULL,
    "taskId" TEXT NOT NULL,
    "mapIndex" INTEGER NOT NULL,
    "attempt" INTEGER NOT NULL,
    "tries" INTEGER NOT NULL,
    "failure" JSONB NOT NULL,
    "failedAt" TIMESTAMPTZ(3) NOT NULL,
    "retryAt" TIMESTAMPTZ(3),

    CONSTRAINT "HookFailure_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Alert" (
    "id" UUID NOT NULL,
    "kind" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "runId" TEXT,
    "cause" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Alert_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AlertMessage" (
    "id" UUID NOT NULL,
    "content" JSONB NOT NULL,
    "sent" BOOLEAN NOT NULL DEFAULT false,
    "failures" INTEGER NOT NULL DEFAULT 0,
    "dueAt" TIMESTAMPTZ(3) NOT NULL,
    "pauseMs" INTEGER NOT NULL,

    CONSTRAINT "AlertMessage_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "UnservedQueue" (
    "name" TEXT NOT NULL,
    "since" TIMESTAMPTZ(3) NOT NULL,
    "alerted" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "UnservedQueue_pkey" PRIMARY KEY ("name")
);

-- CreateIndex
CREATE INDEX "HookFailure_runKey_idx" ON "HookFailure"("runKey");

-- CreateIndex
CREATE INDEX "Alert_at_idx" ON "Alert"("at");

-- CreateIndex
CREATE INDEX "Execution_dueAt_idx" ON "Execution"("dueAt") WHERE ("dueAt" IS NOT NULL);

-- AddForeignKey
ALTER TABLE "HookFailure" ADD CONSTRAINT "HookFailure_runKey_fkey" FOREIGN KEY ("runKey") REFERENCES "DagRun"("key") ON DELETE CASCADE ON UPDATE CASCADE;
