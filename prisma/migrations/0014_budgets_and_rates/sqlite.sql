-- AlterTable
ALTER TABLE "Household" ADD COLUMN "locale" TEXT;
ALTER TABLE "Household" ADD COLUMN "rates" TEXT;
ALTER TABLE "Household" ADD COLUMN "ratesFetchedOn" TEXT;

-- AlterTable
ALTER TABLE "Member" ADD COLUMN "formerNameKey" TEXT;

-- AlterTable
ALTER TABLE "Source" ADD COLUMN "closedOn" TEXT;

-- AlterTable
ALTER TABLE "Charge" ADD COLUMN "paperIds" TEXT;
ALTER TABLE "Charge" ADD COLUMN "settledCurrency" TEXT;
ALTER TABLE "Charge" ADD COLUMN "settledMinor" BIGINT;

-- CreateTable
CREATE TABLE "DayRates" (
    "date" TEXT NOT NULL PRIMARY KEY,
    "perEuro" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Budget" (
    "category" TEXT NOT NULL PRIMARY KEY,
    "amountMinor" BIGINT NOT NULL,
    "currency" TEXT NOT NULL,
    "interval" TEXT NOT NULL,
    "counted" TEXT NOT NULL
);

-- Each bill is rebuilt with what the bank took and with its invoices.
UPDATE "Bill" SET "facts" = '{"lastExchange":null,"isLeavingTrial":false,' || substr("facts", 2) WHERE "facts" <> '{}';
INSERT INTO "StaleVendor" ("key", "mark")
  SELECT DISTINCT "key", 'upgrade' FROM "BillKey" WHERE "key" NOT IN (SELECT "key" FROM "StaleVendor");
