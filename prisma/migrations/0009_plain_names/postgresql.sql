ALTER TABLE "Word" RENAME TO "Instruction";
ALTER TABLE "Instruction" RENAME COLUMN "saying" TO "body";
ALTER TABLE "Instruction" RENAME CONSTRAINT "Word_pkey" TO "Instruction_pkey";
ALTER TABLE "Instruction" RENAME CONSTRAINT "Word_billId_fkey" TO "Instruction_billId_fkey";
ALTER INDEX "Word_billId_idx" RENAME TO "Instruction_billId_idx";
ALTER INDEX "Word_position_idx" RENAME TO "Instruction_position_idx";
ALTER TABLE "Message" RENAME COLUMN "hailed" TO "askedInChannel";
