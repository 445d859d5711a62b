-- AlterTable
ALTER TABLE "Message" ADD COLUMN "triedAt" DATETIME;
