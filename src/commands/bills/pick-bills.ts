import { groupBy } from '../../bills/lists.js';
import { nextDay, priceText } from '../../cards/bills/bill-text.js';
import { plainCard } from '../../cards/blocks.js';
import { billName, findBill, isRunning, listBills, SeveralBills } from '../../ledger/bills/bills.js';
import { readLedger, type Ledger } from '../../ledger/ledger.js';
import { memberNames, type Member } from '../../ledger/members/members.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import type { Field } from '../../ports/card.js';
import { formatDate } from '../../values/dates.js';
import { findByName } from '../../values/name-search.js';
import { Refusal } from '../../values/refusal.js';
import { WrongUsage, type Call, type Reply } from '../command.js';
import { findBillToChange } from './may-change.js';

/** As many as a list in Slack holds, and as long as its entries may be. */
export const MOST_OPTIONS = 100;
const LONGEST_LABEL = 70;

type Options = NonNullable<Field['options']>;

/** Each with its price, owner and date, so that two of one vendor can be told apart. */
export async function billOptions(ledger: Ledger, bills: readonly BillSummary[]): Promise<Options> {
  const nameOf = await memberNames(ledger);
  const options = bills.slice(0, MOST_OPTIONS).map((bill) => {
    const next = nextDay(bill, ledger.today);
    const when = isRunning(bill) ? next && formatDate(next) : bill.status;
    const rest = [priceText(bill), nameOf(bill.ownerId).slice(0, 12), when].filter(Boolean).join(', ');
    const name = billName(bill);
    const room = Math.max(16, LONGEST_LABEL - rest.length - 2);
    return { value: bill.id, label: `${name.length > room ? `${name.slice(0, room - 1)}…` : name}, ${rest}` };
  });
  const alike = groupBy(options, ({ label }) => label);
  return options.map((option) => {
    const twins = alike.get(option.label) ?? [];
    return twins.length > 1 ? { ...option, label: `${option.label} (${twins.indexOf(option) + 1})` } : option;
  });
}

/** The bills that could be paired with this one, those of its vendor and then of its category first. */
export async function partnersOf(ledger: Ledger, member: Member, bill: BillSummary): Promise<BillSummary[]> {
  const nearness = (other: BillSummary): number =>
    2 * Number(other.vendorKey === bill.vendorKey) + Number(bill.category !== null && other.category === bill.category);
  return (await listBills(ledger, member, { all: true }))
    .filter(({ id, isPrivate }) => id !== bill.id && isPrivate === bill.isPrivate)
    .toSorted((a, b) => nearness(b) - nearness(a) || a.vendor.localeCompare(b.vendor));
}

async function unlessSeveral(ledger: Ledger, member: Member, typed: string): Promise<BillSummary | null> {
  return findBillToChange(ledger, member, typed).catch((error: unknown) => {
    if (error instanceof SeveralBills) return null;
    throw error;
  });
}

export interface PairWords {
  command: string;
  title: string;
  intro: string;
  labels: [bill: string, other: string];
}

/** Where the second bill is not named, or a name fits several, a form to pick from. Null where both are clear. */
export async function askForPair(
  { services, member, surface }: Call,
  { command, title, intro, labels }: PairWords,
  typed: { bill: string; other?: string },
): Promise<Reply | null> {
  if (surface === 'terminal' && !typed.other) throw new WrongUsage(`OTHER is missing. Type: ${command} BILL OTHER`);
  if (surface === 'terminal') return null;
  const ledger = await readLedger(services);
  const bill = await unlessSeveral(ledger, member, typed.bill);
  const isOtherClear = await findBill(ledger, member, typed.other ?? typed.bill).then(
    () => typed.other !== undefined,
    (error: unknown) => !(error instanceof SeveralBills),
  );
  if (bill && isOtherClear) return null;
  const all = await listBills(ledger, member, { all: true });
  const fitting = (words: string, among: BillSummary[]): BillSummary[] => {
    const { matches } = findByName(words, among, billName);
    return matches.length > 0 ? matches : among;
  };
  const partners = bill ? await partnersOf(ledger, member, bill) : all;
  if (partners.length === 0) throw new Refusal('There is no other bill to choose.');
  const field = async (name: string, label: string, bills: BillSummary[]): Promise<Field> => ({
    name,
    label,
    type: 'select',
    required: true,
    options: await billOptions(ledger, bills),
    ...(bills.length === 1 && { value: bills[0]?.id }),
  });
  const fields = [
    await field('bill', labels[0], bill ? [bill] : fitting(typed.bill, all)),
    await field('other', labels[1], typed.other ? fitting(typed.other, partners) : partners),
  ];
  const form = { title, intro: [intro], fields, submitLabel: 'Go ahead', press: { command, input: {} } };
  return { card: plainCard(title, intro), data: null, form };
}
