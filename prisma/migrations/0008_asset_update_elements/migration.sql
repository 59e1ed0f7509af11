-- AlterTable
ALTER TABLE "AssetUpdate" ADD COLUMN     "mapIndex" INTEGER;
