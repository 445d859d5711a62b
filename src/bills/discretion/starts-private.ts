import { vendorByKey } from '../../values/catalogue/catalogue.js';
import type { SensitiveKind } from '../../values/notice.js';
import { vendorKey } from '../../values/vendor-names.js';
import type { NoticeEvidence } from '../evidence.js';
import { groupBy } from '../lists.js';
import { categoryInText, isStore, payeeKind } from '../payees/payee-kind.js';
import { paysAPerson } from './person.js';
import { phrasePattern, spacedWords, wordsIn } from './phrases.js';
import { kindInNames, namesABookmaker, namesInsurance } from './sensitive-kind.js';

export type PrivateReason = SensitiveKind | 'person';

/** What is known of a bill when it is first made. */
export interface NewBill {
  vendor: string;
  plan?: string | null;
  category?: string | null;
  notices?: readonly Pick<NoticeEvidence, 'memberId' | 'messageId' | 'intermediary' | 'sensitive' | 'toGroup'>[];
  rows?: readonly { description: string; plain?: string; payee?: string; amountMinor?: number }[];
}

const rent = phrasePattern(wordsIn('people').list('rent'));
const OF_CATEGORY: Partial<Record<string, SensitiveKind>> = { dating: 'dating', health: 'medicine' };
/** "Union Energy" and "Church Farm Broadband" are what their trade says. */
const PLAIN_TRADES = new Set(['utility', 'phone', 'internet', 'housing', 'hosting', 'licence', 'tax']);

/** One mail in the mailboxes of two members was sent to a group as well. */
function isSentToAGroup({ notices = [] }: NewBill): boolean {
  const copies = [...groupBy(notices, ({ messageId }) => messageId)];
  return (
    notices.some(({ toGroup }) => toGroup) ||
    copies.some(([id, all]) => id !== null && all.some(({ memberId }) => memberId !== all[0]?.memberId))
  );
}

function isToAPerson({ vendor, notices = [], rows = [] }: NewBill, lines: readonly string[]): boolean {
  // A vendor that writes for itself is a firm. A person is paid through a bank or through the likes of PayPal.
  if (!notices.every(({ intermediary }) => intermediary === 'paypal')) return false;
  const texts = lines.length > 0 ? lines : notices.map(() => vendor);
  if (texts.some((text) => categoryInText(text) === 'housing' || rent.test(spacedWords(text)))) return false;
  const { payee, amountMinor } = rows.at(-1) ?? {};
  const isPersonal = (text: string): boolean =>
    !['habit', 'contract'].includes(payeeKind(text)) && paysAPerson(text, amountMinor);
  if (payee && isPersonal(payee)) return true;
  const personal = texts.filter(isPersonal);
  return personal.length > 0 && personal.length >= texts.length / 2;
}

/** Why a new bill would hurt if others saw it, or null. Insurance, rent and what is sent to a group stay shared. */
export function reasonToStartPrivate(bill: NewBill): PrivateReason | null {
  const { vendor, plan, notices = [], rows = [] } = bill;
  const key = vendorKey(vendor);
  const known = isStore(key) ? null : vendorByKey(key);
  const category = (bill.category ?? known?.category ?? '').toLowerCase();
  const lines = rows.slice(-6).map(({ description, plain }) => plain ?? description);
  const names = [vendor, plan ?? '', category, ...lines];
  if (category === 'insurance' || names.some(namesInsurance) || isSentToAGroup(bill)) return null;
  // Bookmakers go by such names as Paddy Power and Sky Bet.
  if (names.some(namesABookmaker)) return 'gambling';
  if (known)
    return known.category in OF_CATEGORY ? (kindInNames([vendor]) ?? OF_CATEGORY[known.category] ?? null) : null;
  const named = PLAIN_TRADES.has(categoryInText(vendor) ?? '') ? null : kindInNames(names);
  const kind = named ?? OF_CATEGORY[category] ?? notices.find(({ sensitive }) => sensitive)?.sensitive;
  return kind ?? (isToAPerson(bill, lines) ? 'person' : null);
}
