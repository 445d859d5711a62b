import { z } from 'zod';
import { countOf, plainCard } from '../../cards/blocks.js';
import { rereadMailbox } from '../../intake/mailboxes/scan-state.js';
import { providerOf } from '../../ledger/connections.js';
import { readLedger, writeLedger } from '../../ledger/ledger.js';
import type { Provider } from '../../ports/provider.js';
import { defineCommand, type Call, type Reply } from '../command.js';
import { flag, line } from '../fields.js';
import { mailboxToChange, type MailSource } from './mailboxes.js';

const mailboxField = line('its address, if you have several').optional();

export const rereadCommand = defineCommand({
  name: 'mailbox reread',
  summary: "Read a mailbox's mail again with the present reader, keeping every correction",
  who: 'member',
  arguments: ['mailbox'],
  input: z.object({ mailbox: mailboxField }),
  async run({ services, member }, { mailbox }) {
    const { id, name, ownerId } = await mailboxToChange(await readLedger(services), member, mailbox);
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

function notTold({ company, accessPage }: Provider): string {
  return `Its token is deleted here, but ${company} could not be told.${accessPage ? ` Remove the app at ${accessPage}.` : ''}`;
}

export async function disconnectReply(
  { services, member, surface }: Call,
  source: MailSource,
  forget: boolean,
): Promise<Reply> {
  const { disconnectMailbox } = await import('../../intake/connections/disconnect.js');
  const { isRevoked } = await disconnectMailbox(services, source, { memberId: member.id, forget });
  const card = plainCard(
    `${source.name} is disconnected`,
    forget
      ? 'What was read from it is deleted, with the bills that rested on it alone.'
      : `Its bills stay. ${surface === 'web' ? 'Forgetting it' : `"mailbox disconnect ${source.name} --forget"`} deletes what was read from it.`,
    ...(isRevoked || !source.mailbox ? [] : [notTold(providerOf(services, source.mailbox.connection))]),
  );
  return { card, data: { address: source.name, forgotten: forget, revoked: isRevoked } };
}

export const mailboxDisconnectCommand = defineCommand({
  name: 'mailbox disconnect',
  summary: 'Stop reading a mailbox, and give its access back',
  who: 'member',
  arguments: ['mailbox'],
  input: z.object({ mailbox: mailboxField, forget: flag('also delete all that was read from it') }),
  async run(call, { mailbox, forget = false }) {
    const source = await mailboxToChange(await readLedger(call.services), call.member, mailbox);
    return disconnectReply(call, source, forget);
  },
});
