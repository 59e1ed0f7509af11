-- CreateTable
CREATE TABLE "State" (
    "dagId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "data" TEXT NOT NULL,
    "secrets" TEXT,
    "version" TEXT NOT NULL,
    "runKey" UUID NOT NULL,
    "runId" TEXT NOT NULL,
    "logicalDate" TIMESTAMPTZ(3) NOT NULL,
    "taskId" TEXT NOT NULL,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "State_pkey" PRIMARY KEY ("dagId","key","name")
);

-- CreateTable
CREATE TABLE "SeenState" (
    "runKey" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "version" TEXT,

    CONSTRAINT "SeenState_pkey" PRIMARY KEY ("runKey","name")
);

-- AddForeignKey
ALTER TABLE "SeenState" ADD CONSTRAINT "SeenState_runKey_fkey" FOREIGN KEY ("runKey") REFERENCES "DagRun"("key") ON DELETE CASCADE ON UPDATE CASCADE;
