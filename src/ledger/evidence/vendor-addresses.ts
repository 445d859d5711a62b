import type { BillSummary } from '../../policy/bill-summary.js';
import type { Notice } from '../../values/notice.js';
import type { Ledger } from '../ledger.js';
import { findInChunks, parseStored } from '../stored.js';

export interface VendorAddresses {
  /** The one that the vendor writes to. Null where its mail does not say. */
  account: string | null;
  /** Those that the vendor's mail gives for an answer. */
  offered: string[];
}

/** From the mail that the bill believes, so no stranger has a say in them. */
export async function vendorAddresses({ db }: Ledger, { id, mailSourceId }: BillSummary): Promise<VendorAddresses> {
  const { evidenceIds } = await db.bill.findUniqueOrThrow({ where: { id }, select: { evidenceIds: true } });
  const notices = await findInChunks(parseStored<string[]>(evidenceIds), (ids) =>
    db.notice.findMany({ where: { id: { in: ids } }, include: { mail: true } }),
  );
  const addressed = notices
    .map(({ mail }) => mail)
    .filter(({ sourceId, recipient }) => sourceId === mailSourceId && recipient)
    .toSorted((a, b) => `${a.date} ${a.id}`.localeCompare(`${b.date} ${b.id}`));
  const offered = notices.flatMap(({ mail, details }) => [mail.replyTo, parseStored<Notice>(details).contactAddress]);
  return { account: addressed.at(-1)?.recipient ?? null, offered: offered.flatMap((address) => address ?? []) };
}
