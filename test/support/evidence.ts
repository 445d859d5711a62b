import type { Bill } from '../../src/bills/bill.js';
import type { NoticeEvidence, RowEvidence } from '../../src/bills/evidence.js';
import type { InstructionBody, Instruction } from '../../src/bills/instructions.js';
import { rebuildBills, type RebuildInput, type Rebuilt } from '../../src/bills/rebuild.js';
import { addInterval } from '../../src/values/cadence.js';

let made = 0;

function nextId(prefix: string): string {
  made += 1;
  return `${prefix}-${String(made).padStart(7, '0')}`;
}

/** A monthly receipt from Streamly in Alex's mailbox, unless `fields` say otherwise. */
export function notice(date: string, fields: Partial<NoticeEvidence> = {}): NoticeEvidence {
  const id = nextId('notice');
  const memberId = fields.memberId ?? 'alex';
  return {
    id,
    sourceId: `${memberId}-mail`,
    sourceAddedOn: '2026-01-01',
    memberId,
    isPrivate: false,
    date,
    mailId: `mail-of-${id}`,
    messageId: `<${id}@streamly.example>`,
    sender: 'billing@streamly.example',
    replyTo: null,
    authentication: 'pass',
    courier: null,
    isVouched: false,
    arrival: 1,
    language: 'en',
    kind: 'receipt',
    vendor: 'Streamly',
    plan: null,
    amountMinor: 1549,
    currency: 'USD',
    interval: 'P1M',
    nextDate: null,
    quotes: {},
    ...fields,
  };
}

/** A line of Alex's statement. Money out is negative. */
export function row(
  date: string,
  description: string,
  amountMinor: number,
  fields: Partial<RowEvidence> = {},
): RowEvidence {
  const memberId = fields.memberId ?? 'alex';
  const source = { sourceId: `${memberId}-bank`, sourceAddedOn: '2026-01-01', memberId, isPrivate: false };
  return { id: nextId('row'), ...source, date, description, amountMinor, currency: 'USD', ...fields };
}

/** The first bill that `rebuild` makes is `bill-1`. */
export function instruction(date: string, body: InstructionBody, billId = 'bill-1'): Instruction {
  return { ...body, id: nextId('word'), billId, date };
}

export function datesEvery(interval: string, first: string, count: number): string[] {
  return Array.from({ length: count }, (_, index) => addInterval(first, interval, index));
}

/** New bills are numbered on from the known ones. */
export function rebuild(today: string, input: Partial<RebuildInput>): Rebuilt {
  let count = input.known?.length ?? 0;
  const newId = () => `bill-${(count += 1)}`;
  return rebuildBills({ notices: [], rows: [], instructions: [], known: [], coverage: [], today, newId, ...input });
}

/** The one bill that the evidence makes. Words are taken to be about it. */
export function onlyBill(today: string, input: Partial<RebuildInput>): Bill {
  const evidence = [...(input.notices ?? []), ...(input.rows ?? [])];
  const self = {
    id: input.instructions?.[0]?.billId ?? 'bill-1',
    ownerId: evidence[0]?.memberId ?? 'alex',
    isPrivate: evidence[0]?.isPrivate ?? false,
    evidenceIds: evidence.map(({ id }) => id),
  };
  const { bills } = rebuild(today, { known: input.instructions?.length ? [self] : [], ...input });
  const [bill] = bills;
  if (!bill || bills.length > 1) throw new Error(`Expected one bill, and got ${bills.length}.`);
  return bill;
}
