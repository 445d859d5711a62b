CREATE TABLE "Connection" (
    "id" TEXT NOT NULL,
    "provider" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "ownerId" TEXT NOT NULL,
    "isPrivate" BOOLEAN NOT NULL DEFAULT false,
    "sealedSecret" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "connectedAt" TIMESTAMP(3) NOT NULL,
    "workedAt" TIMESTAMP(3),
    "failingSince" TIMESTAMP(3),
    "notifyFailingSince" TIMESTAMP(3),
    "lastError" TEXT,
    "pausedUntil" TIMESTAMP(3),
    "revokedAt" TIMESTAMP(3),

    CONSTRAINT "Connection_pkey" PRIMARY KEY ("id")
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
    json_build_object(
        'scopes', m."scopes",
        'cursor', m."cursor",
        'watchRenewedAt', to_char(m."watchRenewedAt", 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'),
        'watchExpiresAt', to_char(m."watchExpiresAt", 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'),
        'downloadingSince', to_char(m."downloadingSince", 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'),
        'downloadedKb', m."downloadedKb"
    )::text
FROM "Mailbox" m JOIN "Source" s ON s."id" = m."sourceId";

ALTER TABLE "Mailbox"
    DROP COLUMN "sealedToken",
    DROP COLUMN "scopes",
    DROP COLUMN "connectedAt",
    DROP COLUMN "revokedAt",
    DROP COLUMN "cursor",
    DROP COLUMN "syncedAt",
    DROP COLUMN "syncFailingSince",
    DROP COLUMN "watchRenewedAt",
    DROP COLUMN "watchExpiresAt",
    DROP COLUMN "watchFailingSince",
    DROP COLUMN "lastError",
    DROP COLUMN "pausedUntil",
    DROP COLUMN "downloadingSince",
    DROP COLUMN "downloadedKb",
    ADD COLUMN "connectionId" TEXT;
UPDATE "Mailbox" SET "connectionId" = "sourceId";
ALTER TABLE "Mailbox" ALTER COLUMN "connectionId" SET NOT NULL;
ALTER TABLE "Mailbox" ADD CONSTRAINT "Mailbox_connectionId_fkey" FOREIGN KEY ("connectionId") REFERENCES "Connection"("id") ON DELETE CASCADE ON UPDATE CASCADE;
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
