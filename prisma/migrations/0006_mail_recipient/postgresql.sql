-- AlterTable
ALTER TABLE "Mail" ADD COLUMN     "recipient" TEXT;
