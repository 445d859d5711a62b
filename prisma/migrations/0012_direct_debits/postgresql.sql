-- AlterTable
ALTER TABLE "StatementRow" ADD COLUMN     "isDirectDebit" BOOLEAN NOT NULL DEFAULT false;
