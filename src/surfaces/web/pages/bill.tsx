import type { VNode } from 'preact';
import { z } from 'zod';
import { termSpanOf } from '../../../cards/bills/bill-parts.js';
import { button } from '../../../cards/blocks.js';
import { mayChange } from '../../../commands/bills/may-change.js';
import { listCharges, pricesOf } from '../../../ledger/bills/bill-history.js';
import { billById } from '../../../ledger/bills/bills.js';
import type { BillSummary } from '../../../policy/bill-summary.js';
import { formatDate } from '../../../values/dates.js';
import { Refusal } from '../../../values/refusal.js';
import { Blocks, Panel } from '../parts/card.js';
import { Pager } from '../parts/pager.js';
import { PressButton } from '../parts/press.js';
import { PriceChart } from '../parts/price-chart.js';
import { TermLine } from '../parts/term-line.js';
import { billPath, commandPath, withQuery } from '../paths.js';
import { ask, pagingOf } from './query.js';
import type { View } from '../parts/view.js';
import type { Visit } from '../site.js';

const STEPS_A_PAGE = 10;

const RARER = { 'always-ask': 'Always ask…', merge: 'Merge…', replace: 'Replaced by…', 'not-a-bill': 'Not a bill…' };

const story = z.object({
  steps: z.array(
    z.object({
      date: z.string(),
      summary: z.string(),
      by: z.string().nullable(),
      rule: z.string().nullable(),
      quotes: z.array(z.string()),
    }),
  ),
});

async function chart({ ledger, member }: Visit, { id, currency }: BillSummary): Promise<VNode | null> {
  const inCurrency = (money: { currency: string }): boolean => money.currency === currency;
  const prices = (await pricesOf(ledger, member, id)).filter(inCurrency);
  const charges = (await listCharges(ledger, member, { billId: id })).filter(inCurrency);
  if (!currency || prices.length + charges.length === 0) return null;
  return (
    <Panel title={`Price, in ${currency}`}>
      <PriceChart prices={prices} charges={charges} currency={currency} today={ledger.today} />
    </Panel>
  );
}

async function termPanel({ ledger, member }: Visit, bill: BillSummary): Promise<VNode | null> {
  const span = termSpanOf(bill, ledger.today);
  const documents = await ledger.db.document.findMany({ where: { billId: bill.id }, select: { id: true, name: true } });
  const isPosted = bill.term.noticeBy === 'post' && bill.ownerId === member.id;
  if (!span && documents.length === 0 && (bill.lead || !mayChange(member, bill))) return null;
  const paid = (await listCharges(ledger, member, { billId: bill.id })).map(({ date }) => date);
  return (
    <Panel title="Term">
      {span && <TermLine span={span} paid={paid} today={ledger.today} />}
      <div class="buttons">
        {documents.map(({ id, name }) => (
          <a class="button" href={`/documents/${id}`}>
            {name}
          </a>
        ))}
        {isPosted && (
          <a class="button" href={`${billPath(bill.id)}/letter`}>
            Print the letter of notice
          </a>
        )}
        {mayChange(member, bill) && (
          <a class="button" href={withQuery('/upload', { bill: bill.id })}>
            Hand over a contract
          </a>
        )}
      </div>
    </Panel>
  );
}

/** A cancellation that must go by post. Printing leaves out all but the letter. */
export async function letterPage(visit: Visit, id: string): Promise<View> {
  const { data } = await ask(visit, 'preview', { bill: id, request: 'cancel' });
  const { subject, body } = z.object({ subject: z.string(), body: z.string() }).parse(data);
  const letter = <div class="card letter">{`${subject}\n\n${body}`}</div>;
  return {
    title: 'Letter of notice',
    section: '/bills',
    lead: 'Print this page, sign it, and post it with proof of delivery.',
    body: letter,
  };
}

export async function deadlinesPage(visit: Visit): Promise<View> {
  const { card } = await ask(visit, 'deadlines', {});
  return {
    title: card.title,
    section: '/bills',
    body: (
      <div class="card">
        <Blocks card={card} isPage />
      </div>
    ),
  };
}

async function timeline(visit: Visit, { id }: BillSummary): Promise<VNode> {
  const steps = story.parse((await ask(visit, 'why', { bill: id })).data).steps.toReversed();
  const paging = pagingOf(visit, steps.length, STEPS_A_PAGE);
  return (
    <Panel title="History" id="timeline">
      <ol class="timeline">
        {steps.slice(paging.skip, paging.skip + paging.take).map(({ date, summary, by, rule, quotes }) => (
          <li>
            <p class="note">{[formatDate(date), by].filter(Boolean).join(' · ')}</p>
            <p>{summary}</p>
            {rule && <p class="note">Rule: {rule}.</p>}
            {quotes.length > 0 && (
              <details>
                <summary class="note">In their words</summary>
                <blockquote>{quotes.join('\n')}</blockquote>
              </details>
            )}
          </li>
        ))}
      </ol>
      <Pager {...paging} pathTo={(page) => `${withQuery(billPath(id), { page })}#timeline`} />
    </Panel>
  );
}

export async function billPage(visit: Visit, id: string): Promise<View> {
  const bill = await billById(visit.ledger, visit.member, id);
  if (!bill) throw new Refusal('There is no such bill.');
  const { card } = await ask(visit, 'show', { bill: bill.id });
  const actions = card.blocks
    .flatMap((block) => (block.type === 'buttons' ? block.buttons : []))
    .filter(({ press }) => press.command !== 'why')
    .map((each) => <PressButton button={each} />);
  const body = (
    <div class="columns even">
      <div class="card">
        <Blocks card={{ blocks: card.blocks.filter(({ type }) => type !== 'buttons') }} isPage />
        <div class="buttons">
          <PressButton button={button('Is it used?', 'usage', { bill: bill.id })} />
          {Object.entries(mayChange(visit.member, bill) ? RARER : {}).map(([name, label]) => (
            <a class="button" href={commandPath(name, { bill: bill.id })}>
              {label}
            </a>
          ))}
        </div>
      </div>
      <div class="stack">
        {await termPanel(visit, bill)}
        {await chart(visit, bill)}
        {await timeline(visit, bill)}
      </div>
    </div>
  );
  return { title: card.title, section: '/bills', actions, body };
}
