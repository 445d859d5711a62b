-- AlterTable
ALTER TABLE "Household" ADD COLUMN     "currencyChosen" BOOLEAN;

-- AlterTable
ALTER TABLE "Import" ADD COLUMN     "accountKey" TEXT,
ADD COLUMN     "currency" TEXT,
ADD COLUMN     "currencyFrom" TEXT;

-- AlterTable
ALTER TABLE "StatementRow" ADD COLUMN     "ownDescription" TEXT;

-- AlterTable
ALTER TABLE "Word" ADD COLUMN     "currencyFrom" TEXT;
