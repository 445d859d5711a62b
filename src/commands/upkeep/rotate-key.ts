import { z } from 'zod';
import { countOf, plainCard } from '../../cards/blocks.js';
import { recordEvent } from '../../ledger/history/events.js';
import { writeLedger } from '../../ledger/ledger.js';
import { keyFileOf } from '../../platform/secrets/key-file.js';
import { isKeyInFile, rotateSecretKey } from '../../platform/secrets/key-rotation.js';
import { defineCommand } from '../command.js';

export const rotateKeyCommand = defineCommand({
  name: 'key rotate',
  summary: 'Encrypt the stored tokens with a new secret key',
  input: z.object({}),
  who: 'admin',
  terminalOnly: true,
  async run({ services, member }) {
    const { database, config } = services;
    const resealed = await rotateSecretKey(database, config, config.newSecretKey);
    await writeLedger(services, async (writing) => {
      // A sign-in that is under way was sealed with the old key.
      await writing.db.token.deleteMany({ where: { purpose: 'connect' } });
      await recordEvent(writing, { type: 'key.rotated', memberId: member.id, summary: 'Rotated the secret key.' });
    });
    const keyFile = isKeyInFile(config) ? keyFileOf(config.dataDir) : null;
    return {
      card: plainCard(
        `Encrypted ${countOf(resealed, 'token')} with the new key`,
        keyFile
          ? `It is in ${keyFile}, and a running service follows by itself.`
          : 'Now set RENEWALS_SECRET_KEY to it, unset RENEWALS_NEW_SECRET_KEY, and restart every process.',
        'Earlier backups need the old key for their mailboxes, so make a new backup.',
      ),
      data: { resealed, keyFile },
    };
  },
});
