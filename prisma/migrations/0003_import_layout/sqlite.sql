-- AlterTable
ALTER TABLE "Import" ADD COLUMN "layoutKey" TEXT;
