-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_StatementRow" (
    "importId" TEXT NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "vendorKey" TEXT NOT NULL,
    "date" TEXT NOT NULL,
    "description" TEXT NOT NULL,
    "ownDescription" TEXT,
    "isDirectDebit" BOOLEAN NOT NULL DEFAULT false,
    "feedLine" TEXT,
    "amountMinor" BIGINT NOT NULL,
    "currency" TEXT NOT NULL,

    PRIMARY KEY ("importId", "fingerprint"),
    CONSTRAINT "StatementRow_importId_fkey" FOREIGN KEY ("importId") REFERENCES "Import" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_StatementRow" ("amountMinor", "currency", "date", "description", "feedLine", "fingerprint", "importId", "ownDescription", "vendorKey") SELECT "amountMinor", "currency", "date", "description", "feedLine", "fingerprint", "importId", "ownDescription", "vendorKey" FROM "StatementRow";
DROP TABLE "StatementRow";
ALTER TABLE "new_StatementRow" RENAME TO "StatementRow";
CREATE INDEX "StatementRow_vendorKey_idx" ON "StatementRow"("vendorKey");
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;
