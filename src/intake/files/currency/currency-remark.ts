import type { ListedSubscription, TakenCurrency } from '../../../readers/statements/statement-file.js';

const GROUNDS: Record<Exclude<TakenCurrency['from'], 'file' | 'flag' | 'sign'>, string> = {
  account: 'as in an earlier import',
  language: 'from its language',
  household: 'which is the home currency',
  layout: 'as for an earlier file like it',
  machine: "from this machine's time zone or locale. Setting the home currency corrects that",
};

export function currencyRemark({ code, from }: TakenCurrency): string {
  if (from === 'file') return `The file names its currency: ${code}.`;
  if (from === 'flag') return `The amounts were taken as ${code}, as you said.`;
  if (from === 'sign')
    return `The file's sign stands for several currencies, so ${code} was assumed. --currency says otherwise.`;
  return `The file does not name its currency, so ${code} was assumed, ${GROUNDS[from]}. --currency says otherwise.`;
}

/** What a file was read in. Where it names several currencies, `code` lists them. */
export function currencyRead(
  taken: TakenCurrency | null,
  amounts: readonly { currency: string }[],
): TakenCurrency | null {
  const codes = [...new Set(amounts.map(({ currency }) => currency))].toSorted();
  if (taken && codes.includes(taken.code)) return taken;
  return codes.length > 0 ? { code: codes.join(', '), from: 'file' } : null;
}

export function listCurrencyRemarks(listed: readonly ListedSubscription[]): string[] {
  const named = currencyRead(
    null,
    listed.flatMap(({ price, currencyFrom }) => (price && !currencyFrom ? price : [])),
  );
  const taken = listed.flatMap(({ price, currencyFrom: from }) =>
    price && from ? { code: price.currency, from } : [],
  );
  return [...new Set([...(named ? [named] : []), ...taken].map(currencyRemark))];
}
