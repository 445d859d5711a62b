import type { JudgeContext } from '../../src/policy/context.js';
import { judgeBill } from '../../src/policy/judge.js';
import { addDays } from '../../src/values/dates.js';
import { datesEvery, notice, onlyBill, instruction } from '../support/evidence.js';

/** Sources were connected after all of the evidence, unless a test says otherwise. */
export const BASELINE = { sourceAddedOn: '2030-01-01' };

export function contextOn(today: string, context: Partial<JudgeContext> = {}): JudgeContext {
  const settings = { currency: 'USD', tolerancePercent: 5, autoApproveMinor: 10_000 };
  const past = { earlier: [], unjudgedFrom: null, isCancellationUnsent: false };
  return {
    today,
    settings,
    rules: [],
    others: [],
    warnedCards: [],
    usage: [],
    distrusted: false,
    historyPending: false,
    ...past,
    ...context,
  };
}

/** Rebuilds the bill from the evidence that had arrived by that day, and judges it. */
export function judge(today, { notices = [], rows = [], instructions = [] }, context = {}) {
  const known = (list) => list.filter(({ date }) => date <= today);
  const bill = onlyBill(today, { notices: known(notices), rows: known(rows), instructions: known(instructions) });
  return judgeBill(bill, contextOn(today, context));
}

export function cards(today, evidence, context = {}) {
  return judge(today, evidence, context).filter(({ tier }) => tier === 'escalate');
}

export function kinds(today, evidence, context = {}) {
  return cards(today, evidence, context).map(({ facts }) => facts.kind);
}

/** What a daily pass would raise, as "date kind": each kind and subject once. */
export function cardsBetween(from, to, evidence, context = {}) {
  const raised = new Map();
  const earlier = [];
  for (let today = from; today <= to; today = addDays(today, 1)) {
    for (const { facts, subject } of cards(today, evidence, { earlier, ...context })) {
      earlier.push({ facts, subject, state: 'open', tier: 'escalate', raisedOn: today, isTold: true });
      const key = `${facts.kind} ${subject}`;
      if (!raised.has(key)) raised.set(key, `${today} ${facts.kind}`);
    }
  }
  return [...raised.values()];
}

export function mail(date, fields = {}) {
  return notice(date, { memberId: 'ana', ...BASELINE, ...fields });
}

export function receipts(first, amounts, fields = {}) {
  return datesEvery(fields.interval ?? 'P1M', first, amounts.length).map((date, index) =>
    mail(date, { amountMinor: amounts[index], ...fields }),
  );
}

export function added(date, fields) {
  return instruction(date, { kind: 'add', fields: { vendor: 'Streamly', ...fields } });
}

export function kept(date, amountMinor, interval = 'P1M') {
  return instruction(date, { kind: 'accept_price', price: { amountMinor, currency: 'USD' }, interval });
}
