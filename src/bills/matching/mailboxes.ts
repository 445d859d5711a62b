import { vendorKey } from '../../values/vendor-names.js';
import type { NoticeEvidence } from '../evidence.js';
import { fingerprintOf } from '../notice-facts.js';
import { absorbDraft, mayJoin, type Draft } from './draft.js';
import { believes } from './strangers.js';

/** What two members can both hold only if they hold the same bill. A forward keeps the invoice number. */
function marksOf(notice: NoticeEvidence): string[] {
  const { invoiceNumber, accountRef, amountMinor, plan } = notice;
  const marks = [
    fingerprintOf(notice),
    invoiceNumber && `invoice ${invoiceNumber} ${amountMinor}`,
    accountRef && `account ${accountRef} ${plan}`,
  ];
  return marks.flatMap((mark) => (mark ? `${vendorKey(notice.vendor)} ${mark}` : []));
}

function mailboxesOf({ notices }: Draft): Set<string> {
  return new Set(notices.map(({ memberId, isPrivate }) => `${memberId} ${isPrivate}`));
}

function trustEachOther(a: Draft, b: Draft): boolean {
  return a.ownership.age <= b.ownership.age ? believes(a, b) : believes(b, a);
}

/** A mail that reached two mailboxes makes one bill. */
export function joinMailboxes(drafts: readonly Draft[]): Draft[] {
  const joined: Draft[] = [];
  const marked = new Map<string, Set<Draft>>();
  for (const draft of drafts) {
    const marks = draft.notices.flatMap(marksOf);
    const [mailbox = ''] = mailboxesOf(draft);
    const twins = new Set(marks.flatMap((mark) => [...(marked.get(mark) ?? [])]));
    const twin = [...twins].find(
      (other) => !mailboxesOf(other).has(mailbox) && mayJoin(other, draft) && trustEachOther(other, draft),
    );
    if (twin) absorbDraft(twin, draft);
    else joined.push(draft);
    for (const mark of marks) marked.set(mark, (marked.get(mark) ?? new Set<Draft>()).add(twin ?? draft));
  }
  return joined;
}
