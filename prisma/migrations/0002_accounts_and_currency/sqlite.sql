-- AlterTable
ALTER TABLE "Household" ADD COLUMN "currencyChosen" BOOLEAN;

-- AlterTable
ALTER TABLE "Import" ADD COLUMN "accountKey" TEXT;
ALTER TABLE "Import" ADD COLUMN "currency" TEXT;
ALTER TABLE "Import" ADD COLUMN "currencyFrom" TEXT;

-- AlterTable
ALTER TABLE "StatementRow" ADD COLUMN "ownDescription" TEXT;

-- AlterTable
ALTER TABLE "Word" ADD COLUMN "currencyFrom" TEXT;
