-- AlterTable
ALTER TABLE "DagRun" ADD COLUMN     "labels" JSONB;

-- CreateTable
CREATE TABLE "RunLabel" (
    "name" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "runKey" UUID NOT NULL,

    CONSTRAINT "RunLabel_pkey" PRIMARY KEY ("name","value","runKey")
);

-- CreateIndex
CREATE INDEX "RunLabel_runKey_idx" ON "RunLabel"("runKey");

-- CreateIndex
CREATE INDEX "DagRun_perKey_key_idx" ON "DagRun"("perKey", "key") WHERE ("perKey" IS NOT NULL);

-- AddForeignKey
ALTER TABLE "RunLabel" ADD CONSTRAINT "RunLabel_runKey_fkey" FOREIGN KEY ("runKey") REFERENCES "DagRun"("key") ON DELETE CASCADE ON UPDATE CASCADE;
