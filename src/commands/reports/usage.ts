import { z } from 'zod';
import { button, buttons, note } from '../../cards/blocks.js';
import { pagedTable } from '../../cards/paging.js';
import { billName, findBill } from '../../ledger/bills/bills.js';
import { recordUsage, usageFinder } from '../../ledger/evidence/usage.js';
import { readLedger } from '../../ledger/ledger.js';
import type { Member } from '../../ledger/members/members.js';
import type { UsageEvidence } from '../../policy/context.js';
import { writeAndReview } from '../../review/review.js';
import { formatDate } from '../../values/dates.js';
import { Refusal } from '../../values/refusal.js';
import { defineCommand, WrongUsage } from '../command.js';
import { billField, flag, line, pageField, pageFor } from '../fields.js';

const NUMBER = String.raw`(\d{1,3}(?:,\d{3}){1,3}(?:\.\d{1,3})?|\d{1,12}(?:[.,]\d{1,3})?)`;
const UNIT = String.raw`(\p{L}{1,20})?`;
const PERCENT = new RegExp(String.raw`^${NUMBER} ?(?:%|percent\b)`, 'u');
const OF_ALLOWANCE = new RegExp(
  String.raw`^${NUMBER} ?${UNIT}(?: used)?(?: out of | of | ?/ ?)${NUMBER} ?${UNIT}`,
  'u',
);

/** Units that can be set against each other, by what they measure. */
const SCALES: Partial<Record<string, number>>[] = [
  { kb: 1e3, mb: 1e6, gb: 1e9, tb: 1e12, kib: 2 ** 10, mib: 2 ** 20, gib: 2 ** 30, tib: 2 ** 40 },
  { min: 1, minute: 1, h: 60, hr: 60, hour: 60 },
];

function numberOf(typed: string = ''): number {
  return Number(/^[1-9]\d{0,2}(?:,\d{3})+(?:\.|$)/.test(typed) ? typed.replaceAll(',', '') : typed.replace(',', '.'));
}

/** How many of the second unit the first is. */
function ratioOf(first: string | undefined, second: string | undefined): number {
  if (!first || !second || [first, `${first}s`, `${first}es`, 'used'].includes(second)) return 1;
  const [used = '', allowed = ''] = [first, second].map((unit) => unit.replace(/s$/, ''));
  for (const { [used]: size, [allowed]: whole } of SCALES) {
    if (typeof size === 'number' && typeof whole === 'number') return size / whole;
  }
  throw new Refusal(`--figure cannot set "${first}" against "${second}". Give both numbers in one unit.`);
}

/** The share in use, from 0 to 1, of "180 GB of 2 TB", "2 of 10 classes" or "9%". */
export function parseUsageFigure(typed: string): number {
  const words = typed.toLowerCase().replace(/\s+/g, ' ').trim();
  const percent = PERCENT.exec(words);
  if (percent) return Math.min(1, numberOf(percent[1]) / 100);
  const [, used, usedUnit, allowed, allowedUnit] = OF_ALLOWANCE.exec(words) ?? [];
  if (!used || numberOf(allowed) === 0)
    throw new Refusal(
      '--figure must say how much of an allowance is used, such as "180 GB of 2 TB", "2 of 10" or "9%".',
    );
  return Math.min(1, (numberOf(used) * ratioOf(usedUnit, allowedUnit)) / numberOf(allowed));
}

const input = z.object({
  bill: billField,
  unused: flag('say that it is not used'),
  used: flag('say that it is used'),
  figure: line('how much of it is used, such as "180 GB of 2 TB"').optional(),
  page: pageField,
});

function wordOf(
  { name }: Member,
  { unused, used, figure }: z.output<typeof input>,
): Omit<UsageEvidence, 'date'> | null {
  if ([unused, used, figure].filter(Boolean).length > 1)
    throw new WrongUsage('Give one of --unused, --used and --figure.');
  if (figure) return { witness: 'member', kind: 'figure', share: parseUsageFigure(figure), quote: figure };
  if (unused) return { witness: 'member', kind: 'inactive', share: null, quote: `${name} does not use it` };
  return used ? { witness: 'member', kind: 'used', share: null, quote: `${name} uses it` } : null;
}

function signOf({ kind, share }: UsageEvidence): string {
  if (kind === 'figure') return `${Math.round((share ?? 0) * 100)}% used`;
  return kind === 'used' ? 'used' : 'not used';
}

/** Any member who sees a bill may speak of its use. What follows from that is still its owner's decision. */
export const usage = defineCommand({
  name: 'usage',
  summary: "What is known of a bill's use, or add your word",
  arguments: ['bill...'],
  input,
  who: 'member',
  async run(call, flags) {
    const { services, member } = call;
    const word = wordOf(member, flags);
    if (word) {
      await writeAndReview(services, async (writing) =>
        recordUsage(writing, (await findBill(writing, member, flags.bill)).id, member.id, word),
      );
    }
    const ledger = await readLedger(services);
    const bill = await findBill(ledger, member, flags.bill);
    const evidence = (await usageFinder(ledger))(bill);
    const isAsked = (await ledger.db.finding.count({ where: { billId: bill.id, kind: 'unused', state: 'open' } })) > 0;
    const ofBill = { bill: bill.id };
    const rows = evidence
      .toReversed()
      .map((each) => ({ cells: [formatDate(each.date), each.witness, signOf(each), each.quote] }));
    const none = 'Nothing is known of its use, so it does not count as unused.';
    const blocks = [
      ...pagedTable(
        { columns: ['Date', 'From', 'Says', 'Words'], rows, none },
        pageFor(call, flags.page),
        'usage',
        ofBill,
      ),
      ...(isAsked ? [note('Its owner is being asked whether to keep it.')] : []),
      ...buttons(
        isAsked && button('Open the decision', 'decisions', ofBill),
        button('It is used', 'usage', { ...ofBill, used: true }),
        button('It is not used', 'usage', { ...ofBill, unused: true }),
      ),
    ];
    return {
      card: { title: `Use of ${billName(bill)}`, blocks },
      data: { billId: bill.id, unused: isAsked, evidence },
    };
  },
});
