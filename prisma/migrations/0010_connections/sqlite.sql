CREATE TABLE "Connection" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "provider" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "ownerId" TEXT NOT NULL,
    "isPrivate" BOOLEAN NOT NULL DEFAULT false,
    "sealedSecret" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "connectedAt" DATETIME NOT NULL,
    "workedAt" DATETIME,
    "failingSince" DATETIME,
    "notifyFailingSince" DATETIME,
    "lastError" TEXT,
    "pausedUntil" DATETIME,
    "revokedAt" DATETIME
);
CREATE UNIQUE INDEX "Connection_provider_name_key" ON "Connection"("provider", "name");

-- Every mailbox so far is Gmail's. Its connection takes its source's id, by which calendar entries and messages know it.
INSERT INTO "Connection" (
    "id", "provider", "name", "ownerId", "isPrivate", "sealedSecret", "connectedAt", "workedAt",
    "failingSince", "notifyFailingSince", "lastError", "pausedUntil", "revokedAt", "state"
)
SELECT
    s."id", 'google', s."key", s."ownerId", s."isPrivate", m."sealedToken", m."connectedAt", m."syncedAt",
    m."syncFailingSince", m."watchFailingSince", m."lastError", m."pausedUntil", m."revokedAt",
    json_object(
        'scopes', m."scopes",
        'cursor', m."cursor",
        'watchRenewedAt', m."watchRenewedAt",
        'watchExpiresAt', m."watchExpiresAt",
        'downloadingSince', m."downloadingSince",
        'downloadedKb', m."downloadedKb"
    )
FROM "Mailbox" m JOIN "Source" s ON s."id" = m."sourceId";

CREATE TABLE "new_Mailbox" (
    "sourceId" TEXT NOT NULL PRIMARY KEY,
    "connectionId" TEXT NOT NULL,
    "scan" TEXT,
    "backfilledAt" DATETIME,
    CONSTRAINT "Mailbox_sourceId_fkey" FOREIGN KEY ("sourceId") REFERENCES "Source" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Mailbox_connectionId_fkey" FOREIGN KEY ("connectionId") REFERENCES "Connection" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_Mailbox" SELECT "sourceId", "sourceId", "scan", "backfilledAt" FROM "Mailbox";
DROP TABLE "Mailbox";
ALTER TABLE "new_Mailbox" RENAME TO "Mailbox";
CREATE UNIQUE INDEX "Mailbox_connectionId_key" ON "Mailbox"("connectionId");

ALTER TABLE "Source" ADD COLUMN "provider" TEXT;
UPDATE "Source" SET "kind" = 'mailbox', "provider" = 'google' WHERE "kind" = 'gmail';
ALTER TABLE "CalendarEntry" RENAME COLUMN "sourceId" TO "connectionId";

-- What an owner has been told is known by its key.
UPDATE "Message" SET "key" = 'connection-sync:' || substr("key", 14) WHERE "key" LIKE 'mailbox-sync:%';
UPDATE "Message" SET "key" = 'connection-notify:' || substr("key", 15) WHERE "key" LIKE 'mailbox-watch:%';
UPDATE "Message" SET "key" = 'connection-revoked:' || substr("key", 17) WHERE "key" LIKE 'mailbox-revoked:%';
UPDATE "Message" SET "key" = 'model-' || substr("key", 8) WHERE "key" LIKE 'claude-%';

-- A link to connect lasts half an hour, and these name no provider.
DELETE FROM "Token" WHERE "purpose" = 'connect';
DELETE FROM "Job" WHERE "name" = 'mailbox.watch';
DELETE FROM "JobFailure" WHERE "name" = 'mailbox.watch';
