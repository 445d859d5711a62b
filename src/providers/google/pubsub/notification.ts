import { z } from 'zod';

/** Stores a wake-up for the mailbox with this address. The notification is acknowledged once it resolves. */
export type Notified = (address: string) => Promise<void>;

const notification = z.object({ emailAddress: z.string().max(320) });

/**
 * Null for anything that is not Gmail's. The history id is ignored: notifications repeat, overtake each other and get
 * lost, so each is only a reason to sync from the stored cursor.
 */
export function notifiedAddress(data: Buffer): string | null {
  try {
    return notification.parse(JSON.parse(data.toString('utf8'))).emailAddress.toLowerCase();
  } catch {
    return null;
  }
}
