import type { Bill, BillFacts } from '../bills/bill.js';

/** A bill without its evidence: enough to compare it with others and to say who may act on it. */
export type BillSummary = BillFacts & Pick<Bill, 'id' | 'ownerId' | 'isPrivate'>;
