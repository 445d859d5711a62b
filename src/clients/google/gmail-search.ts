import type { Mailbox } from '../mailbox.js';

/** Only a guess at what to read first. Gmail looks for them in attachments too. */
const BILLING_WORDS = [
  'receipt invoice bill subscription renewal renew renews membership trial billing payment price cancelled canceled',
  'Rechnung Abonnement Abo Zahlung facture paiement factura recibo suscripción fattura ricevuta abbonamento',
  'factuur fatura assinatura faktura kvitto prenumeration subskrypcja 領収書 請求 영수증 결제 发票 订阅',
]
  .join(' ')
  .replaceAll(' ', ' OR ');

/** A large mail with no billing word and no document holds photographs or the like, and is not worth its bytes. */
const WORTH_FETCHING = '{smaller:1M filename:pdf filename:eml}';

const epochSeconds = (date: Date): number => Math.floor(date.getTime() / 1000);

/** In Gmail's search language, where braces mean "any of these". */
export function searchFor({ after, before, likelyBills, allFoldersAfter }: Parameters<Mailbox['list']>[0]): string {
  const orRecent = allFoldersAfter ? ` after:${epochSeconds(allFoldersAfter)}` : '';
  return [
    `after:${epochSeconds(after)}`,
    ...(before ? [`before:${epochSeconds(before)}`] : []),
    '-in:drafts',
    orRecent ? `{-in:spam${orRecent}}` : '-in:spam',
    // Mail that one forwards to oneself is in both.
    `{-in:sent in:inbox${orRecent}}`,
    likelyBills ? `(${BILLING_WORDS})` : WORTH_FETCHING,
  ].join(' ');
}
