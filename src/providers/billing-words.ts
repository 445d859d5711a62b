/** Only a guess at what to read first. */
export const BILLING_WORDS: readonly string[] = [
  'receipt invoice bill subscription renewal renew renews membership trial billing payment price cancelled canceled',
  'Rechnung Abonnement Abo Zahlung facture paiement factura recibo suscripción fattura ricevuta abbonamento',
  'factuur fatura assinatura faktura kvitto prenumeration subskrypcja 領収書 請求 영수증 결제 发票 订阅',
].flatMap((line) => line.split(' '));

const lowered = BILLING_WORDS.map((word) => word.toLowerCase());

/** For a search that finds parts of words, where "renew" also finds "renewal". "Abo" would find "about". */
export const BILLING_STEMS: readonly string[] = lowered.filter(
  (word) => word !== 'abo' && !lowered.some((other) => other !== word && other !== 'abo' && word.includes(other)),
);

export function hasBillingWord(text: string): boolean {
  const lower = text.toLowerCase();
  return BILLING_STEMS.some((stem) => lower.includes(stem));
}
