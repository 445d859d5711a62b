import { z } from 'zod';
import { button, buttons, note, plainCard, text } from '../../cards/blocks.js';
import { recordEvent } from '../../ledger/history/events.js';
import { writeLedger, type Writing } from '../../ledger/ledger.js';
import { parseStored } from '../../ledger/stored.js';
import { issueToken, listTokens, revokeToken, type Token } from '../../ledger/members/tokens.js';
import { Refusal } from '../../values/refusal.js';
import { defineCommand, WrongUsage, type Call } from '../command.js';
import { flag } from '../fields.js';
import { FEED_PATH, pageAddress, reachNote } from './addresses.js';

/** Unlike other tokens it is wanted again for each new device, so an encrypted copy is kept beside its hash. */
async function issueFeed(writing: Writing, { services, member }: Call): Promise<string> {
  const { id, token } = await issueToken(writing, { purpose: 'calendar', memberId: member.id });
  const details = JSON.stringify({ sealed: services.secrets.seal(token) });
  await writing.db.token.update({ where: { id }, data: { details } });
  return token;
}

function secretOf({ services }: Call, { details }: Token): string {
  try {
    return services.secrets.open(parseStored<{ sealed: string }>(details).sealed);
  } catch {
    throw new Refusal(
      'Your feed still works, but its address cannot be shown since the secret key changed. "calendar --renew" makes a new one.',
    );
  }
}

export const calendar = defineCommand({
  name: 'calendar',
  summary: 'The address of your private calendar feed of deadlines and reminders',
  input: z.object({ renew: flag('make a new address, and stop the old one'), off: flag('stop the feed') }),
  who: 'member',
  async run(call, { renew, off }) {
    if (renew && off) throw new WrongUsage('Give --renew or --off, not both.');
    const { services, member } = call;
    const secret = await writeLedger(services, async (writing) => {
      const [current] = await listTokens(writing, ['calendar'], member.id);
      if (current && !renew && !off) return secretOf(call, current);
      if (current) await revokeToken(writing, current.id);
      const summary = off ? 'Stopped the calendar feed.' : 'Made an address for the calendar feed.';
      await recordEvent(writing, { type: 'token.changed', memberId: member.id, privateTo: member.id, summary });
      return off ? null : issueFeed(writing, call);
    });
    if (secret === null)
      return { card: plainCard('Your calendar feed is off', 'Its address no longer works.'), data: { url: null } };

    const url = `${pageAddress(services.config)}${FEED_PATH}${secret}.ics`;
    const blocks = [
      text('Subscribe to this address in your calendar app. It holds your deadlines and your Later reminders.'),
      text({ link: url, label: url }),
      note('Whoever has the address can read them, so keep it to yourself.'),
      ...reachNote(services.config),
      ...buttons(
        button('Make a new address', 'calendar', { renew: true }),
        button('Stop the feed', 'calendar', { off: true }, { style: 'danger' }),
      ),
    ];
    return { card: { title: 'Your calendar feed', blocks }, data: { url } };
  },
});
