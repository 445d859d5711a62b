-- CreateTable
CREATE TABLE "Document" (
    "id" TEXT NOT NULL,
    "billId" TEXT NOT NULL,
    "importId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "content" TEXT NOT NULL,
    "addedOn" TEXT NOT NULL,

    CONSTRAINT "Document_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Document_billId_idx" ON "Document"("billId");

-- AddForeignKey
ALTER TABLE "Document" ADD CONSTRAINT "Document_billId_fkey" FOREIGN KEY ("billId") REFERENCES "Bill"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- The next rebuild fills these in.
UPDATE "Bill" SET "facts" = '{"doubt":null,"secondDay":null,"monthsOff":[],"yearlyMinor":null,"renewsOn":null,"isLevel":false,"card":null,"cardExpiresOn":null,'
  || '"term":{"termStart":null,"termLength":null,"termEnding":null,"renewsFor":null,"upliftPercent":null,"otherNoticePeriod":null,"noticeBy":null,"noticeTo":null,"noticeGivenOn":null,"isNoticeKnown":false,"offers":[],"quotes":{}},'
  || substr("facts", 2) WHERE "facts" <> '{}';
INSERT INTO "StaleVendor" ("key", "mark")
  SELECT DISTINCT "key", 'upgrade' FROM "BillKey" WHERE "key" NOT IN (SELECT "key" FROM "StaleVendor");
-- One high bill is no price rise. It keeps its answer under its new name.
UPDATE "Finding" SET "kind" = 'spend_jump', "facts" = replace("facts", '"kind":"price_rise"', '"kind":"spend_jump"')
  WHERE "kind" = 'price_rise' AND "facts" LIKE '%"cause":"unusual_amount"%';
