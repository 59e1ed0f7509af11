-- CreateTable
CREATE TABLE "StoreEntry" (
    "owner" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "data" TEXT NOT NULL,
    "secrets" TEXT,
    "runKey" UUID,

    CONSTRAINT "StoreEntry_pkey" PRIMARY KEY ("owner","key")
);

-- CreateIndex
CREATE INDEX "StoreEntry_runKey_idx" ON "StoreEntry"("runKey");

-- AddForeignKey
ALTER TABLE "StoreEntry" ADD CONSTRAINT "StoreEntry_runKey_fkey" FOREIGN KEY ("runKey") REFERENCES "DagRun"("key") ON DELETE CASCADE ON UPDATE CASCADE;
