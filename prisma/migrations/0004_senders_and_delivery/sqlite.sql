-- AlterTable
ALTER TABLE "Mail" ADD COLUMN "arrival" INTEGER;
ALTER TABLE "Mail" ADD COLUMN "courier" TEXT;

-- AlterTable
ALTER TABLE "Bill" ADD COLUMN "lastArrival" INTEGER;
ALTER TABLE "Bill" ADD COLUMN "unjudgedFrom" TEXT;

-- AlterTable
ALTER TABLE "Message" ADD COLUMN "alertsId" TEXT;
ALTER TABLE "Message" ADD COLUMN "failingSince" DATETIME;
ALTER TABLE "Message" ADD COLUMN "foldedInto" TEXT;
ALTER TABLE "Message" ADD COLUMN "sender" TEXT;
ALTER TABLE "Message" ADD COLUMN "toldAt" DATETIME;
ALTER TABLE "Message" ADD COLUMN "toldBy" TEXT;

-- CreateIndex
CREATE INDEX "Mail_arrival_idx" ON "Mail"("arrival");

-- CreateIndex
CREATE INDEX "Message_toldAt_idx" ON "Message"("toldAt");

-- What the last release had posted, or shown on its page, counts as told.
UPDATE "Message" SET "toldBy" = CASE WHEN "id" IN (SELECT "messageId" FROM "MessageCopy") THEN 'chat' ELSE 'page' END;
UPDATE "Message" SET "alertsId" = COALESCE("memberId", (SELECT "ownerId" FROM "Bill" WHERE "Bill"."id" = "Message"."billId"))
  WHERE "decisionId" IS NOT NULL;
UPDATE "Bill" SET "unjudgedFrom" = (SELECT "dailyPassOn" FROM "Household");
-- The next rebuild fills these in.
UPDATE "Bill" SET "facts" = '{"senders":[],' || substr("facts", 2) WHERE "facts" <> '{}';
