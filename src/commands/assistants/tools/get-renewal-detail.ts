import { z } from 'zod';
import { unfinishedActions } from '../../../actions/action.js';
import { capitalised } from '../../../cards/decisions/decision-card.js';
import { NO_SUCH_BILL } from '../../../decisions/proposals/advise.js';
import { liveDecision } from '../../../review/card/decision.js';
import { questionsAmong, proposableChoices } from '../../../review/proposal-basis.js';
import { isNeverAuto } from '../../../decisions/proposals/proposal-tray.js';
import { listCharges, pricesOf } from '../../../ledger/bills/bill-history.js';
import { billById, isRunning } from '../../../ledger/bills/bills.js';
import { nameOfKind } from '../../../ledger/history/findings.js';
import { readLedger } from '../../../ledger/ledger.js';
import { memberById } from '../../../ledger/members/members.js';
import { usageFinder } from '../../../ledger/evidence/usage.js';
import type { BillSummary } from '../../../policy/bill-summary.js';
import type { FindingFacts } from '../../../policy/finding.js';
import { recommend } from '../../../policy/recommendation.js';
import { formatDate } from '../../../values/dates.js';
import { formatPrice, moneyOf } from '../../../values/money.js';
import { Refusal } from '../../../values/refusal.js';
import { billRecord, billSchema, dateField, minorUnits, useRecord, useSchema } from '../bill-record.js';
import { findingRecord, findingSchema } from '../proposal-record.js';
import { spokenName, untrusted, visibleText } from '../untrusted.js';
import { idField } from './fields.js';
import { defineTool } from './tool.js';

const LATEST_ENTRIES = 24;

const dated = { amountMinor: minorUnits, currency: z.string() };

const decisionSchema = z.object({
  findings: z.array(findingSchema),
  actBy: dateField.nullable(),
  putOffUntil: dateField.nullable().describe('Set where the owner chose Later.'),
  recommendation: z.object({ choice: z.string(), untrustedText: untrusted('The reason, which may quote a mail.') }),
});

function describeBill(bill: BillSummary, findings: readonly FindingFacts[]): string {
  const name = capitalised(spokenName(bill.vendor));
  const price = moneyOf(bill);
  const cost = price ? `costs ${formatPrice(price, bill.interval)}` : 'has no known price';
  const due = bill.nextDate ? ` and is next due on ${formatDate(bill.nextDate)}` : '';
  const state = bill.status === 'cancelling' ? ' It is being cancelled.' : '';
  const kinds = [...new Set(findings.map(({ kind }) => nameOfKind(kind)))].join(' and ');
  const standing = isRunning(bill)
    ? `${name} ${cost}${due}.${state}`
    : `${name} has ${bill.status === 'ended' ? 'ended' : 'been cancelled'}.`;
  return kinds ? `${standing} Waiting for a decision: ${kinds}.` : standing;
}

export const getRenewalDetail = defineTool({
  name: 'get_renewal_detail',
  title: "Get a bill's full record",
  description:
    'One bill in full: its terms, price history, latest charges, evidence of use, open card and the choices that can be proposed. Read it before you propose.',
  scopes: ['advise', 'approve'],
  effect: 'reads',
  input: z.strictObject({ billId: idField('From list_upcoming_renewals or list_proposals.') }),
  output: billSchema.extend({
    category: untrusted('The kind of service.').nullable(),
    noticePeriod: z.string().nullable().describe('An ISO 8601 duration.'),
    termEnd: dateField.nullable(),
    variable: z.boolean().describe('Its amount follows use, so it has charges and no price history.'),
    priceHistory: z
      .array(z.object({ from: dateField, ...dated, interval: z.string().nullable() }))
      .describe('Oldest first. A price that is only announced lies in the future.'),
    charges: z
      .array(z.object({ date: dateField, ...dated, refundedMinor: minorUnits }))
      .describe(`The latest ${LATEST_ENTRIES}, oldest first.`),
    useHistory: z.array(useSchema).describe(`The latest ${LATEST_ENTRIES}, oldest first.`),
    decision: decisionSchema.nullable().describe('Its open card.'),
    requests: z
      .array(z.object({ request: z.string(), state: z.string() }))
      .describe('What is being asked of the vendor. None of it is finished.'),
    choices: z.array(z.string()).describe('What propose_decision accepts for this bill now.'),
    cardOnlyChoices: z.array(z.string()).describe('Those of them that no token can approve.'),
  }),
  untrustedFields: ['vendor', 'plan', 'category', 'untrustedQuote', 'untrustedText'],
  async run(store, { member }, { billId }) {
    const ledger = await readLedger(store);
    const bill = await billById(ledger, member, billId);
    if (!bill) throw new Refusal(NO_SUCH_BILL);
    const owner = (await memberById(ledger, bill.ownerId)).name;
    const usage = (await usageFinder(ledger))(bill);
    const prices = await pricesOf(ledger, member, bill.id);
    const charges = (await listCharges(ledger, member, { billId: bill.id })).slice(-LATEST_ENTRIES);
    const decision = await liveDecision(ledger, bill.id);
    const choices = await proposableChoices(ledger, bill, questionsAmong(decision?.findingRows ?? []));
    const advice = recommend(bill, decision?.findings ?? []);
    return {
      speech: describeBill(bill, decision?.findings ?? []),
      data: {
        ...billRecord(bill, { today: ledger.today, owner, usage }),
        category: bill.category && visibleText(bill.category),
        noticePeriod: bill.noticePeriod,
        termEnd: bill.termEnd,
        variable: bill.variable,
        priceHistory: prices.map(({ from, amountMinor, currency, interval }) => ({
          from,
          amountMinor,
          currency,
          interval,
        })),
        charges: charges.map(({ date, amountMinor, currency, refundedMinor }) => ({
          date,
          amountMinor,
          currency,
          refundedMinor,
        })),
        useHistory: usage.slice(-LATEST_ENTRIES).map(useRecord),
        decision: decision && {
          findings: decision.findings.map((facts) => findingRecord(facts, bill)),
          actBy: decision.actBy,
          putOffUntil: decision.snoozedUntil,
          recommendation: { choice: advice.choice, untrustedText: visibleText(advice.reason) },
        },
        requests: (await unfinishedActions(ledger, bill.id)).map(({ request, state }) => ({ request, state })),
        choices,
        cardOnlyChoices: choices.filter((choice) => isNeverAuto(choice, bill)),
      },
    };
  },
});
