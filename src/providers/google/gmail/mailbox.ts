import type { Clock } from '../../../platform/clock.js';
import type { ConnectionState } from '../../../ports/connection.js';
import type { Mailbox } from '../../../ports/mailbox.js';
import type { GoogleAccount } from '../account/open-account.js';
import { countDownload, isBudgetSpent } from '../../download-budget.js';
import { changing, stateOf } from '../state.js';

export function gmailMailbox({ gmail }: GoogleAccount, stored: ConnectionState, clock: Clock): Mailbox {
  const state = stateOf(stored);
  return {
    ...gmail,
    receiver: 'mx.google.com',
    isBudgetSpent: isBudgetSpent(stored, clock()),
    async changes(signal) {
      const added = state.cursor === null ? null : await gmail.addedSince(state.cursor, signal);
      // A fresh cursor is taken before the gap is listed, so that no mail falls between them.
      const { cursor } = added ?? (await gmail.profile());
      return { ids: added?.ids ?? null, remember: changing(() => ({ cursor })) };
    },
    async fetch(id, pace, signal) {
      const mail = await gmail.fetch(id, pace, signal);
      if (!mail || pace === 'now') return mail;
      // It travels as base64.
      return { ...mail, remember: countDownload((mail.raw.length * 4) / 3, clock()) };
    },
  };
}
