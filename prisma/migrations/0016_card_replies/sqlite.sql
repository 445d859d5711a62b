-- AlterTable
ALTER TABLE "Message" ADD COLUMN "mailThread" TEXT;
ALTER TABLE "Message" ADD COLUMN "mailedRevision" INTEGER;

-- CreateIndex
CREATE INDEX "Message_mailThread_idx" ON "Message"("mailThread");
