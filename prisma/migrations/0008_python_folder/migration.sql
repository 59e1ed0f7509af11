-- AlterTable
ALTER TABLE "DagVersion" ADD COLUMN     "pythonFolderHash" TEXT;

-- AddForeignKey
ALTER TABLE "DagVersion" ADD CONSTRAINT "DagVersion_pythonFolderHash_fkey" FOREIGN KEY ("pythonFolderHash") REFERENCES "Bundle"("hash") ON DELETE SET NULL ON UPDATE CASCADE NOT VALID;
