import type { NoticeEvidence } from '../../bills/evidence.js';
import type { Notice } from '../../values/notice.js';
import type { Ledger } from '../ledger.js';
import { provenanceFinder } from './provenance.js';
import { findInChunks, parseStored, storedAmount } from '../stored.js';

type StoredDetails = Omit<Notice, 'vendor' | 'plan' | 'amountMinor' | 'currency' | 'interval' | 'nextDate'>;

export async function loadNotices(ledger: Ledger, keys: readonly string[]): Promise<NoticeEvidence[]> {
  const { db } = ledger;
  const rows = await findInChunks(keys, (chunk) =>
    db.notice.findMany({
      where: {
        vendorKey: { in: chunk },
        mail: { OR: [{ importId: null }, { import: { completedAt: { not: null } } }] },
      },
      include: { mail: true },
    }),
  );
  const provenanceOf = await provenanceFinder(
    ledger,
    rows.map(({ mail }) => mail),
  );
  const sources = new Map((await db.source.findMany()).map((source) => [source.id, source]));
  return rows.flatMap(
    ({ id, mail, vendor, plan, amountMinor, currency, interval, nextDate, details }): NoticeEvidence[] => {
      const source = sources.get(mail.sourceId);
      if (!source) return [];
      return [
        {
          ...parseStored<StoredDetails>(details),
          id,
          vendor,
          plan,
          amountMinor: storedAmount(amountMinor),
          currency,
          interval,
          nextDate,
          sourceId: source.id,
          sourceAddedOn: source.addedOn,
          memberId: source.ownerId,
          isPrivate: source.isPrivate,
          date: mail.date,
          mailId: mail.id,
          messageId: mail.messageId ?? mail.contentKey,
          arrival: mail.arrival ?? 0,
          ...provenanceOf(mail),
          replyTo: mail.replyTo,
          language: mail.language,
        },
      ];
    },
  );
}
