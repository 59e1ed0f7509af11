-- AlterTable
ALTER TABLE "AssetUpdate" ADD COLUMN     "createdBy" TEXT,
ADD COLUMN     "data" TEXT,
ADD COLUMN     "requestId" TEXT;

-- CreateIndex
CREATE UNIQUE INDEX "AssetUpdate_uri_requestId_key" ON "AssetUpdate"("uri", "requestId") WHERE ("requestId" IS NOT NULL);
