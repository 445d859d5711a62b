import { dropEntries } from '../../actions/calendar-entries.js';
import type { Block, Card } from '../../ports/card.js';
import { withdrawnCard } from '../../cards/notices.js';
import { plainText } from '../../cards/blocks.js';
import { idsMergedInto } from '../../ledger/history/visible-events.js';
import { foldText, wordsOf } from '../../values/catalogue/spelling.js';
import { factsOf, withdrawFinding } from '../../ledger/history/findings.js';
import type { Writing } from '../../ledger/ledger.js';
import { markBillStale } from '../../ledger/evidence/stale-vendors.js';
import { parseStored } from '../../ledger/stored.js';
import { ANSWER_KEY, rewrite } from '../../outbox/messages.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import { publishDecision } from '../../review/card/publish.js';

/** Direct messages that list several bills. They are snapshots, which cannot be drawn anew. */
const SUMMARY_KEYS = ['digest:', 'heir:', 'notice-periods:'];

/** The history of another bill keeps that it overlapped with something, and loses with what. */
async function strikeOverlaps(writing: Writing, { id, ownerId }: BillSummary): Promise<void> {
  const { db } = writing;
  const seenByOthers = { NOT: { isPrivate: true, ownerId } };
  const where = { kind: 'duplicate_service', facts: { contains: `"otherBillId":"${id}"` }, bill: seenByOthers };
  for (const row of await db.finding.findMany({ where })) {
    const { billId, kind, subject } = row;
    const finding = { ...factsOf(row), otherVendor: 'another bill', sameVendor: false };
    await db.finding.update({ where: { id: row.id }, data: { facts: JSON.stringify(finding) } });
    if (row.state === 'open') await withdrawFinding(writing, row);
    for (const event of await db.event.findMany({ where: { billId, type: { startsWith: 'finding.' } } })) {
      const { subject: about, ...facts } = parseStored<{ kind?: string; subject?: string; finding?: object }>(
        event.facts,
      );
      if (facts.kind !== kind || about !== subject) continue;
      const redacted = { ...facts, finding: facts.finding && finding };
      await db.event.update({ where: { id: event.id }, data: { facts: JSON.stringify(redacted) } });
    }
    await markBillStale(writing, billId);
    if (row.decisionId && row.state !== 'open') await publishDecision(writing, row.decisionId);
  }
}

type Part = Block | Extract<Block, { type: 'table' }>['rows'][number];

function partsOf({ blocks }: Card): Part[] {
  return blocks.flatMap((block): Part[] => (block.type === 'table' ? block.rows : [block]));
}

function spaced(words: string): string {
  return ` ${wordsOf(foldText(words)).join(' ')} `;
}

/** The lines and rows about the bill. A list that 0.1.0 stored marks no bills, and is searched for the whole name. */
function partsAbout(card: Card, ids: readonly string[], name: string): Part[] {
  const parts = partsOf(card);
  const marked = parts.filter((part) => 'billId' in part);
  if (marked.length > 0) return marked.filter((part) => 'billId' in part && ids.includes(part.billId ?? ''));
  const wordsIn = (part: Part): string =>
    'cells' in part ? part.cells.join(' ') : part.type === 'text' ? plainText(part.line) : '';
  return parts.filter((part) => spaced(wordsIn(part)).includes(spaced(name)));
}

/** Null where no section and no table would be left. */
function without(card: Card, struck: readonly Part[]): Card | null {
  const blocks = card.blocks
    .flatMap((block): Block[] => {
      if (block.type !== 'table') return struck.includes(block) ? [] : [block];
      const rows = block.rows.filter((row) => !struck.includes(row));
      return rows.length > 0 ? [{ ...block, rows }] : [];
    })
    .filter(({ type }, index, all) => type !== 'heading' || ['text', 'table'].includes(all[index + 1]?.type ?? ''));
  return blocks.some(({ type }) => type === 'heading' || type === 'table') ? { ...card, blocks } : null;
}

async function strikeFromSummaries(writing: Writing, bill: BillSummary): Promise<void> {
  const ids = await idsMergedInto(writing, bill.id);
  const isSummary = SUMMARY_KEYS.map((key) => ({ key: { startsWith: key } }));
  for (const message of await writing.db.message.findMany({
    where: { memberId: { not: bill.ownerId }, OR: isSummary },
  })) {
    const card = parseStored<Card>(message.card);
    const struck = partsAbout(card, ids, bill.vendor);
    if (struck.length === 0) continue;
    const rest = without(card, struck);
    await rewrite(writing, message, rest ?? withdrawnCard(), message.retired || !rest);
  }
}

/** Takes a bill that has turned private out of all that others were told: its cards, and its name on other things. */
export async function strikeMentions(writing: Writing, bill: BillSummary): Promise<void> {
  const { db } = writing;
  const { id: billId, ownerId } = bill;
  const answers = (await idsMergedInto(writing, billId)).map((id) => ({
    key: { startsWith: ANSWER_KEY },
    card: { contains: id },
  }));
  for (const message of await db.message.findMany({ where: { OR: [{ billId }, ...answers] } })) {
    if (message.memberId !== ownerId) await rewrite(writing, message, withdrawnCard(), true);
  }
  for (const { key } of await db.calendarEntry.findMany({ where: { billId, memberId: { not: ownerId } } }))
    await dropEntries(writing, { key });
  await strikeOverlaps(writing, bill);
  await strikeFromSummaries(writing, bill);
}
