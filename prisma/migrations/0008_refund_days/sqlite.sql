-- AlterTable
ALTER TABLE "Charge" ADD COLUMN "refunds" TEXT;
