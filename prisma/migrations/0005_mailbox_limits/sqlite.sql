-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_Mailbox" (
    "sourceId" TEXT NOT NULL PRIMARY KEY,
    "sealedToken" TEXT NOT NULL,
    "scopes" TEXT NOT NULL,
    "connectedAt" DATETIME NOT NULL,
    "revokedAt" DATETIME,
    "cursor" TEXT,
    "syncedAt" DATETIME,
    "syncFailingSince" DATETIME,
    "watchRenewedAt" DATETIME,
    "watchExpiresAt" DATETIME,
    "watchFailingSince" DATETIME,
    "lastError" TEXT,
    "scan" TEXT,
    "backfilledAt" DATETIME,
    "pausedUntil" DATETIME,
    "downloadingSince" DATETIME,
    "downloadedKb" INTEGER NOT NULL DEFAULT 0,
    CONSTRAINT "Mailbox_sourceId_fkey" FOREIGN KEY ("sourceId") REFERENCES "Source" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_Mailbox" ("backfilledAt", "connectedAt", "cursor", "lastError", "revokedAt", "scan", "scopes", "sealedToken", "sourceId", "syncFailingSince", "syncedAt", "watchExpiresAt", "watchFailingSince", "watchRenewedAt") SELECT "backfilledAt", "connectedAt", "cursor", "lastError", "revokedAt", "scan", "scopes", "sealedToken", "sourceId", "syncFailingSince", "syncedAt", "watchExpiresAt", "watchFailingSince", "watchRenewedAt" FROM "Mailbox";
DROP TABLE "Mailbox";
ALTER TABLE "new_Mailbox" RENAME TO "Mailbox";
CREATE TABLE "new_WaitingMail" (
    "sourceId" TEXT NOT NULL,
    "externalId" TEXT NOT NULL,
    "background" BOOLEAN NOT NULL,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "failingSince" DATETIME,
    "position" INTEGER NOT NULL DEFAULT 0,
    "unlikely" BOOLEAN NOT NULL DEFAULT false,

    PRIMARY KEY ("sourceId", "externalId")
);
INSERT INTO "new_WaitingMail" ("attempts", "background", "externalId", "failingSince", "position", "sourceId") SELECT "attempts", "background", "externalId", "failingSince", "position", "sourceId" FROM "WaitingMail";
DROP TABLE "WaitingMail";
ALTER TABLE "new_WaitingMail" RENAME TO "WaitingMail";
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;
