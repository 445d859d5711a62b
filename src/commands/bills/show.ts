import { z } from 'zod';
import { instructionOf } from '../../ledger/evidence/instructions.js';
import { unfinishedActions } from '../../actions/action.js';
import { billCard } from '../../cards/bills/bill-card.js';
import { mayDecide } from '../../review/card/deciders.js';
import { progressOf } from '../../review/card/outcome.js';
import { listCharges, pricesOf } from '../../ledger/bills/bill-history.js';
import { billById, billName, findBill, isRunning } from '../../ledger/bills/bills.js';
import { readLedger } from '../../ledger/ledger.js';
import { memberNames } from '../../ledger/members/members.js';
import { sharesByBill } from '../../ledger/bills/shares.js';
import { defineCommand, type Call, type Reply } from '../command.js';
import { billField } from '../fields.js';
import { billJson } from './bill-json.js';
import { mayChange } from './may-change.js';

/** The bill as it stands now, which is also the answer to any command that changed it. */
export async function billReply({ services, member, surface }: Call, typed: string): Promise<Reply & { data: object }> {
  const ledger = await readLedger(services);
  const { db, today } = ledger;
  const bill = await findBill(ledger, member, typed);
  const nameOf = await memberNames(ledger);
  const prices = await pricesOf(ledger, member, bill.id);
  const charges = await listCharges(ledger, member, { billId: bill.id });
  const actions = await unfinishedActions(ledger, bill.id);
  const shares = ((await sharesByBill(ledger)).get(bill.id) ?? []).map(({ memberId, weight }) => ({
    member: nameOf(memberId),
    weight,
  }));
  const account = bill.accountId
    ? ((await db.source.findUnique({ where: { id: bill.accountId } }))?.name ?? null)
    : null;
  const documents = await db.document.findMany({
    where: { billId: bill.id },
    select: { id: true, name: true, addedOn: true },
  });
  const where = { billId: bill.id, kind: 'replaced', undoneAt: null };
  const said = isRunning(bill) ? null : await db.instruction.findFirst({ where, orderBy: { position: 'desc' } });
  const replacement = said && instructionOf(said);
  const successor = replacement?.kind === 'replaced' ? await billById(ledger, member, replacement.byBillId) : null;
  const card = billCard({
    replacedBy: successor && billName(successor),
    documents: documents.map(({ name }) => name),
    bill,
    owner: nameOf(bill.ownerId),
    account,
    split: shares.map((share) => `${share.member} ${share.weight}`).join(' : ') || null,
    prices,
    charges,
    progress: actions.map((action) => progressOf(action, bill)),
    canBeStopped: actions.some(({ state }) => state === 'planned') && (await mayDecide(ledger, member, bill, false)),
    mayChange: mayChange(member, bill),
    showsId: surface === 'terminal',
    hasDecision: (await db.decision.count({ where: { liveBillId: bill.id } })) > 0,
    today,
  });
  const requests = actions.map(({ request, state, recipient, notBefore }) => ({
    request,
    state,
    recipient,
    notBefore,
  }));
  return {
    card,
    data: { ...billJson(bill, nameOf), account, shares, prices, charges, requests, term: bill.term, documents },
  };
}

export const show = defineCommand({
  name: 'show',
  summary: 'One bill, with its price history',
  arguments: ['bill...'],
  input: z.object({ bill: billField }),
  who: 'member',
  run: (call, { bill }) => billReply(call, bill),
});
