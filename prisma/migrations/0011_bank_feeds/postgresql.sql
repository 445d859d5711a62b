-- AlterTable
ALTER TABLE "Connection" ADD COLUMN     "feed" TEXT;

-- AlterTable
ALTER TABLE "StatementRow" ADD COLUMN     "feedLine" TEXT;
