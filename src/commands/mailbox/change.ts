import { z } from 'zod';
import { countOf, plainCard } from '../../cards/blocks.js';
import { readLedger, writeLedger } from '../../ledger/ledger.js';
import { defineCommand } from '../command.js';
import { flag, line } from '../fields.js';
import { mailboxToChange } from './find-mailbox.js';

const mailboxField = line('its address, if you have several').optional();

export const rereadCommand = defineCommand({
  name: 'mailbox reread',
  summary: "Read a mailbox's mail again with the present reader, keeping every correction",
  who: 'member',
  arguments: ['mailbox'],
  input: z.object({ mailbox: mailboxField }),
  async run({ services, member }, { mailbox }) {
    const { id, name, ownerId } = await mailboxToChange(await readLedger(services), member, mailbox);
    const { rereadMailbox } = await import('../../intake/mailboxes/reread.js');
    const count = await writeLedger(services, (writing) => rereadMailbox(writing, id));
    // Some of them may be about bills that the mailbox's owner keeps private.
    const mails = ownerId === member.id ? count : null;
    const howMany = mails === null ? '' : `That is ${countOf(mails, 'mail')}. `;
    const card = plainCard(
      `${name} will be read again`,
      `${howMany}"serve" or "tick" does the reading, and "mailboxes" shows how far it has come.`,
    );
    return { card, data: { address: name, mails } };
  },
});

export const disconnectCommand = defineCommand({
  name: 'mailbox disconnect',
  summary: 'Stop reading a mailbox, and give its access back to Google',
  who: 'member',
  arguments: ['mailbox'],
  input: z.object({ mailbox: mailboxField, forget: flag('also delete all that was read from it') }),
  async run({ services, member }, { mailbox, forget = false }) {
    const source = await mailboxToChange(await readLedger(services), member, mailbox);
    const { disconnectMailbox } = await import('../../intake/mailboxes/disconnect.js');
    const { isRevoked } = await disconnectMailbox(services, source, { memberId: member.id, forget });
    const card = plainCard(
      `${source.name} is disconnected`,
      forget
        ? 'What was read from it is deleted, with the bills that rested on it alone.'
        : `Its bills stay. "mailbox disconnect ${source.name} --forget" deletes what was read from it.`,
      ...(isRevoked
        ? []
        : [
            'Its token is deleted here, but Google could not be told. Remove the app at myaccount.google.com/connections.',
          ]),
    );
    return { card, data: { address: source.name, forgotten: forget, revoked: isRevoked } };
  },
});
