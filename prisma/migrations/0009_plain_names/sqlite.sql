ALTER TABLE "Word" RENAME TO "Instruction";
ALTER TABLE "Instruction" RENAME COLUMN "saying" TO "body";
DROP INDEX "Word_billId_idx";
DROP INDEX "Word_position_idx";
CREATE INDEX "Instruction_billId_idx" ON "Instruction"("billId");
CREATE INDEX "Instruction_position_idx" ON "Instruction"("position");
ALTER TABLE "Message" RENAME COLUMN "hailed" TO "askedInChannel";
