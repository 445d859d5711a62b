-- AlterTable
ALTER TABLE "Mailbox" ADD COLUMN     "downloadedKb" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "downloadingSince" TIMESTAMP(3),
ADD COLUMN     "pausedUntil" TIMESTAMP(3);

-- AlterTable
ALTER TABLE "WaitingMail" ADD COLUMN     "unlikely" BOOLEAN NOT NULL DEFAULT false;
