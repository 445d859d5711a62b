import { z } from 'zod';
import type { ConnectionState, StateChange } from '../ports/connection.js';

const DAY_MS = 86_400_000;

/**
 * Gmail shuts a mailbox out for hours past about 2,500 MB a day. Any 24 hours can touch two of our days, and new mail
 * and the owner's other programs need their part.
 */
const BACKGROUND_KB_A_DAY = 1_000_000;

/** What background reading has downloaded in the day since then. */
const downloads = z.object({
  downloadingSince: z.coerce.date().nullable().default(null),
  downloadedKb: z.number().default(0),
});

function spentKb(state: ConnectionState, now: Date): number {
  const { downloadingSince, downloadedKb } = downloads.parse(state);
  return downloadingSince && Math.abs(now.getTime() - downloadingSince.getTime()) < DAY_MS ? downloadedKb : 0;
}

export function isBudgetSpent(state: ConnectionState, now: Date): boolean {
  return spentKb(state, now) >= BACKGROUND_KB_A_DAY;
}

export function countDownload(bytes: number, now: Date): StateChange {
  return (state) => {
    const before = spentKb(state, now);
    return { ...state, downloadedKb: before + Math.ceil(bytes / 1000), ...(before === 0 && { downloadingSince: now }) };
  };
}
