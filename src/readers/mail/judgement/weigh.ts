import type { NoticeKind } from '../../../values/notice.js';
import { markedAsOneOff, readMarkedInvoice } from '../notice/markup-invoice.js';
import type { Read, Values } from '../roles/values.js';
import type { Seller } from '../seller/vendor.js';
import { signsOfOwnAccount } from './own-account.js';
import { signsOfRecurrence } from './recurrence.js';
import { signsOf, type Sign } from './signs.js';
import { signsOfWriter } from './writer.js';

/** Every sign that a mail shows. One in words that we do not know has no kind, and a model may yet read it. */
export function weigh(values: Values, kind: Read<NoticeKind> | null, seller: Seller): Sign[] {
  const { mail } = values;
  const top = mail.subject.end + 1;
  const about = kind ?? { value: 'receipt' as const, evidence: { start: top, end: top } };
  const marked = readMarkedInvoice(mail.letter.markup);
  const markedUp = marked?.interval !== undefined || marked?.accountRef !== undefined;
  return signsOf(
    { ...signsOfWriter(mail), ...signsOfOwnAccount(values, about), markedUp },
    {
      ...signsOfRecurrence(values, about.value, seller),
      markedUpAccount: markedUp,
      markedUpTrip: markedAsOneOff(mail.letter.markup),
    },
  );
}
