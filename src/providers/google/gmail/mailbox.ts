import type { Clock } from '../../../platform/clock.js';
import type { StateChange } from '../../../ports/connection.js';
import type { Mailbox } from '../../../ports/mailbox.js';
import type { GoogleAccount } from '../account/open-account.js';
import { changing, type GoogleState } from '../state.js';

const DAY_MS = 86_400_000;

/**
 * Gmail shuts a mailbox out for hours past about 2,500 MB a day. Any 24 hours can touch two of our days, and new mail
 * and the owner's other programs need their part.
 */
const BACKGROUND_KB_A_DAY = 1_000_000;

function spentKb({ downloadingSince, downloadedKb }: GoogleState, now: Date): number {
  return downloadingSince && Math.abs(now.getTime() - downloadingSince.getTime()) < DAY_MS ? downloadedKb : 0;
}

function countDownload(bytes: number, now: Date): StateChange {
  return changing((state) => {
    const before = spentKb(state, now);
    // It travels as base64.
    const downloadedKb = before + Math.ceil((bytes * 4) / 3 / 1000);
    return { downloadedKb, downloadingSince: before > 0 ? state.downloadingSince : now };
  });
}

export function gmailMailbox({ gmail }: GoogleAccount, state: GoogleState, clock: Clock): Mailbox {
  return {
    ...gmail,
    receiver: 'mx.google.com',
    isBudgetSpent: spentKb(state, clock()) >= BACKGROUND_KB_A_DAY,
    async changes(signal) {
      const added = state.cursor === null ? null : await gmail.addedSince(state.cursor, signal);
      // A fresh cursor is taken before the gap is listed, so that no mail falls between them.
      const { cursor } = added ?? (await gmail.profile());
      return { ids: added?.ids ?? null, remember: changing(() => ({ cursor })) };
    },
    async fetch(id, pace, signal) {
      const mail = await gmail.fetch(id, pace, signal);
      return mail && pace === 'background' ? { ...mail, remember: countDownload(mail.raw.length, clock()) } : mail;
    },
  };
}
