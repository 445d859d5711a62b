-- AlterTable
ALTER TABLE "Household" ADD COLUMN     "locale" TEXT,
ADD COLUMN     "rates" TEXT,
ADD COLUMN     "ratesFetchedOn" TEXT;

-- AlterTable
ALTER TABLE "Member" ADD COLUMN     "formerNameKey" TEXT;

-- AlterTable
ALTER TABLE "Source" ADD COLUMN     "closedOn" TEXT;

-- AlterTable
ALTER TABLE "Charge" ADD COLUMN     "paperIds" TEXT,
ADD COLUMN     "settledCurrency" TEXT,
ADD COLUMN     "settledMinor" BIGINT;

-- CreateTable
CREATE TABLE "DayRates" (
    "date" TEXT NOT NULL,
    "perEuro" TEXT NOT NULL,

    CONSTRAINT "DayRates_pkey" PRIMARY KEY ("date")
);

-- CreateTable
CREATE TABLE "Budget" (
    "category" TEXT NOT NULL,
    "amountMinor" BIGINT NOT NULL,
    "currency" TEXT NOT NULL,
    "interval" TEXT NOT NULL,
    "counted" TEXT NOT NULL,

    CONSTRAINT "Budget_pkey" PRIMARY KEY ("category")
);

-- Each bill is rebuilt with what the bank took and with its invoices.
UPDATE "Bill" SET "facts" = '{"lastExchange":null,"isLeavingTrial":false,' || substr("facts", 2) WHERE "facts" <> '{}';
INSERT INTO "StaleVendor" ("key", "mark")
  SELECT DISTINCT "key", 'upgrade' FROM "BillKey" WHERE "key" NOT IN (SELECT "key" FROM "StaleVendor");
