-- DropIndex
DROP INDEX "Connection_provider_name_key";

-- DropIndex
DROP INDEX "Source_kind_key_key";

-- AlterTable
ALTER TABLE "Source" ADD COLUMN "login" TEXT;

-- AlterTable
ALTER TABLE "Mail" ADD COLUMN "contentKey" TEXT;

-- CreateTable
CREATE TABLE "Setting" (
    "part" TEXT NOT NULL PRIMARY KEY,
    "sealedValues" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "MailedStatement" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "sourceId" TEXT NOT NULL,
    "externalId" TEXT NOT NULL,
    "contentHash" TEXT NOT NULL,
    "fileName" TEXT NOT NULL,
    "sender" TEXT NOT NULL,
    "date" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    CONSTRAINT "MailedStatement_sourceId_fkey" FOREIGN KEY ("sourceId") REFERENCES "Source" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateIndex
CREATE INDEX "MailedStatement_sourceId_idx" ON "MailedStatement"("sourceId");

-- CreateIndex
CREATE UNIQUE INDEX "Connection_provider_name_ownerId_key" ON "Connection"("provider", "name", "ownerId");

-- CreateIndex
CREATE INDEX "Source_kind_key_idx" ON "Source"("kind", "key");
