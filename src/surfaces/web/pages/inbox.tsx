import type { VNode } from 'preact';
import { possibleBlocks } from '../../../cards/bills/possible-cards.js';
import { countOf } from '../../../cards/blocks.js';
import { cardFor } from '../../../commands/decisions/outcome-reply.js';
import { loadDecisions, type Decision } from '../../../review/card/decision.js';
import { findBill, possibleBills } from '../../../ledger/bills/bills.js';
import { visibleTo } from '../../../ledger/members/viewer.js';
import { earliest } from '../../../values/dates.js';
import { Blocks, Panel } from '../parts/card.js';
import { Icon } from '../parts/icon.js';
import { Notices, recentNotices } from '../parts/notices.js';
import { Pager } from '../parts/pager.js';
import { UploadForm } from '../parts/upload-form.js';
import { withQuery } from '../paths.js';
import { pagingOf, parameterOf } from './query.js';
import type { View } from '../parts/view.js';
import type { Visit } from '../site.js';
import { AskBox } from './ask.js';
import { comingUp, connectionTrouble, mailboxStart, mailedStatements, putOff, whatToConnect } from './inbox-panels.js';

const CARDS_A_PAGE = 10;

interface Waiting {
  id: string;
  /** Nothing but a proposal is on its card. */
  isProposal: boolean;
}

/** Decisions before proposals, the member's own before others', and then the most pressing. */
async function whatWaits({ ledger, member }: Visit): Promise<Waiting[]> {
  const rows = await ledger.db.decision.findMany({
    where: { state: 'open', bill: visibleTo(member) },
    select: {
      id: true,
      bill: { select: { ownerId: true } },
      findings: { where: { state: 'open' }, select: { kind: true, actBy: true } },
    },
    orderBy: [{ openedAt: 'asc' }, { id: 'asc' }],
  });
  return rows
    .map(({ id, bill, findings }) => {
      const isProposal = findings.every(({ kind }) => kind === 'proposal');
      const deadline = earliest(findings.map(({ actBy }) => actBy)) ?? '9999';
      return { id, isProposal, rank: `${Number(isProposal)} ${Number(bill.ownerId !== member.id)} ${deadline}` };
    })
    .toSorted((a, b) => a.rank.localeCompare(b.rank));
}

async function cardView(visit: Visit, decision: Decision, Heading: 'h2' | 'h3'): Promise<VNode> {
  const card = await cardFor(visit.ledger, visit, decision);
  const [headline, ...stakes] = card.title.split(' · ');
  return (
    <article class="card decision">
      <Heading>{headline}</Heading>
      {stakes.length > 0 && (
        <p>
          <strong>{stakes.join(' · ')}</strong>
        </p>
      )}
      <Blocks card={card} />
    </article>
  );
}

async function cardViews(visit: Visit, waiting: Waiting[], heading: 'h2' | 'h3'): Promise<VNode[]> {
  const ids = waiting.map(({ id }) => id);
  const decisions = await loadDecisions(visit.ledger, visit.member, { id: { in: ids } });
  const ordered = decisions.toSorted((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
  return Promise.all(ordered.map((decision) => cardView(visit, decision, heading)));
}

/** It shows even while it is put off. */
async function oneBillsCard(visit: Visit, typed: string): Promise<VNode | null> {
  const { ledger, member } = visit;
  const [decision] = await loadDecisions(ledger, member, { liveBillId: (await findBill(ledger, member, typed)).id });
  return decision ? cardView(visit, { ...decision, state: 'open' }, 'h2') : null;
}

function summaryOf(waiting: Waiting[]): VNode | null {
  if (waiting.length === 0) return null;
  const decisions = waiting.filter(({ isProposal }) => !isProposal).length;
  const proposals = waiting.length - decisions;
  const page = Math.floor(decisions / CARDS_A_PAGE) + 1;
  return (
    <>
      {decisions > 0 && countOf(decisions, 'decision')}
      {decisions > 0 && proposals > 0 && ' and '}
      {proposals > 0 && (
        <a href={`${withQuery('/', { page: page > 1 ? page : null })}#proposals`}>{countOf(proposals, 'proposal')}</a>
      )}
      {waiting.length === 1 ? ' is open.' : ' are open.'}
    </>
  );
}

export async function inboxPage(visit: Visit): Promise<View> {
  const { ledger, member } = visit;
  const bill = parameterOf(visit, 'bill');
  const single = bill && (await oneBillsCard(visit, bill));
  if (single) return { title: 'Inbox', section: '/', from: '/', body: <div class="narrow">{single}</div> };

  const waiting = await whatWaits(visit);
  const paging = pagingOf(visit, waiting.length, CARDS_A_PAGE);
  const shown = waiting.slice(paging.skip, paging.skip + paging.take);
  const decisions = await cardViews(
    visit,
    shown.filter(({ isProposal }) => !isProposal),
    'h2',
  );
  const proposals = await cardViews(
    visit,
    shown.filter(({ isProposal }) => isProposal),
    'h3',
  );
  const isNew = (await ledger.db.bill.count({ where: { ...visibleTo(member), state: 'live' }, take: 1 })) === 0;
  const possible = await possibleBills(ledger, member.id);
  const upload = (
    <Panel title={isNew ? 'Start with a few files' : 'Add files'}>
      <UploadForm />
    </Panel>
  );
  const body = (
    <div class={isNew ? 'columns even' : 'columns'}>
      <div class="stack">
        {!isNew && <AskBox />}
        {await connectionTrouble(visit)}
        {decisions}
        {proposals.length > 0 && <h2 id="proposals">Proposals</h2>}
        {proposals}
        <Pager {...paging} pathTo={(page) => withQuery('/', { page })} />
        {await mailboxStart(visit, isNew)}
        {!isNew && waiting.length === 0 && (
          <div class="card calm">
            <Icon name="tick" />
            <h2>Nothing needs deciding</h2>
            <p class="note">No card is open, and no assistant has proposed anything.</p>
          </div>
        )}
        {possible.length > 0 && (
          <Panel title="Possible bills">
            <Blocks card={{ blocks: possibleBlocks(possible) }} />
          </Panel>
        )}
        {await mailedStatements(visit)}
        <Notices notices={await recentNotices(visit)} today={ledger.today} />
      </div>
      <div class="stack">
        {await putOff(visit)}
        {await comingUp(visit)}
        {upload}
        {await whatToConnect(visit, isNew)}
      </div>
    </div>
  );
  const welcome =
    'Renewals keeps a ledger of everything that renews, and speaks only when there is something to decide.';
  return { title: isNew ? 'Welcome' : 'Inbox', section: '/', lead: isNew ? welcome : summaryOf(waiting), body };
}
