import { z } from 'zod';
import { USUAL_ABILITIES } from '../../providers/google/account/scopes.js';
import { defineCommand } from '../command.js';
import { flag } from '../fields.js';
import { connectedReply } from './connected-reply.js';

export const connectGmailCommand = defineCommand({
  name: 'connect gmail',
  summary: 'Connect a Gmail mailbox of yours, or reconnect one',
  who: 'member',
  input: z.object({
    private: flag('only you see its bills'),
    readCalendar: flag('also look in its calendar for signs that a subscription is used'),
    noBrowser: flag('only print the address to open'),
  }),
  async run(call, input) {
    const abilities = input.readCalendar ? [...USUAL_ABILITIES, 'read_calendar' as const] : USUAL_ABILITIES;
    const wish = { abilities, isPrivate: input.private ?? false };
    if (!call.terminal) return (await import('./link-sign-in.js')).offerLink(call, wish);
    const { signInFromTerminal } = await import('./terminal-sign-in.js');
    return connectedReply(await signInFromTerminal(call, call.terminal, { ...wish, mayOpenBrowser: !input.noBrowser }));
  },
});

export const connectFinishCommand = defineCommand({
  name: 'connect finish',
  summary: 'Finish connecting with the address that Google sent the browser to',
  who: 'member',
  unlisted: true,
  arguments: ['address'],
  input: z.object({ address: z.string().max(3000, 'is too long to be that address').optional() }),
  async run(call, { address }) {
    return (await import('./link-sign-in.js')).takePastedAddress(call, address);
  },
});
