import type { MailQuery } from '../../../ports/mailbox.js';

/** Only a guess at what to read first. Gmail looks for them in attachments too. */
const BILLING_WORDS = [
  'receipt invoice bill subscription renewal renew renews membership trial billing payment price cancelled canceled',
  'Rechnung Abonnement Abo Zahlung facture paiement factura recibo suscripción fattura ricevuta abbonamento',
  'factuur fatura assinatura faktura kvitto prenumeration subskrypcja 領収書 請求 영수증 결제 发票 订阅',
]
  .join(' ')
  .replaceAll(' ', ' OR ');

const epochSeconds = (date: Date): number => Math.floor(date.getTime() / 1000);

export function periodSearch({ after, before }: MailQuery): string {
  return `after:${epochSeconds(after)}${before ? ` before:${epochSeconds(before)}` : ''}`;
}

/** In Gmail's search language, where braces mean "any of these". */
export function likelySearch(query: MailQuery): string {
  const orRecent = query.allFoldersAfter ? ` after:${epochSeconds(query.allFoldersAfter)}` : '';
  return [
    periodSearch(query),
    '-in:drafts',
    orRecent ? `{-in:spam${orRecent}}` : '-in:spam',
    // Mail that one forwards to oneself is in both.
    `{-in:sent in:inbox${orRecent}}`,
    `(${BILLING_WORDS})`,
  ].join(' ');
}

/**
 * What is not worth its bytes. These are listed and taken away from all of the period's mail, since Gmail answers a
 * search that it misunderstands with nothing, and that must never pass for an empty mailbox.
 */
export function unwantedSearches(query: MailQuery): string[] {
  const untilGap = periodSearch({ ...query, before: query.allFoldersAfter ?? query.before });
  return [
    `${periodSearch(query)} in:drafts`,
    `${untilGap} in:spam`,
    `${untilGap} in:sent -in:inbox`,
    // With no billing word and no document, it holds photographs or the like.
    `${periodSearch(query)} larger:1M -filename:pdf -filename:eml`,
  ];
}
