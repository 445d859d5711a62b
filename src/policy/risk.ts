import type { BillFacts } from '../bills/bill.js';
import { isEssential } from '../values/categories.js';

export type ActionKind = 'keep' | 'reminder' | 'draft' | 'cancel' | 'negotiate' | 'downgrade' | 'dispute' | 'accept';

export type Risk = 'silent' | 'notify' | 'confirm' | 'never_auto';

// A bill with no category is judged by its name. A wrong guess costs one question.
const VITAL_NAME = new RegExp(
  [
    'insurance|assurance|versicherung|\\bseguros?\\b|assicurazion|verzekering|försäkring|ubezpiecze|保険|보험|保险',
    '\\b(?:utilit(?:y|ies)|energy|energie|energia|electric(?:ity)?|gas|water|stadtwerke)\\b',
    '\\bdomains?\\b|\\blicen[cs](?:e|ing)\\b',
  ].join('|'),
  'i',
);

/** Insurance, a utility, a domain or a licence: losing one by mistake cannot be undone by signing up again. */
export function isVital(bill: Pick<BillFacts, 'category' | 'vendor' | 'plan'>): boolean {
  if (bill.category !== null) return isEssential(bill.category);
  return VITAL_NAME.test(`${bill.vendor} ${bill.plan ?? ''}`);
}

export function riskOf(kind: ActionKind, bill: Pick<BillFacts, 'category' | 'vendor' | 'plan'>): Risk {
  if (kind === 'keep') return 'silent';
  if (kind === 'reminder' || kind === 'draft') return 'notify';
  if (kind === 'dispute' || kind === 'accept') return 'never_auto';
  return kind === 'cancel' && isVital(bill) ? 'never_auto' : 'confirm';
}
