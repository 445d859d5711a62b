-- AlterTable
ALTER TABLE "Message" ADD COLUMN     "triedAt" TIMESTAMP(3);
