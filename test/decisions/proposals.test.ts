import { describe, expect, it } from 'vitest';
import { PROPOSALS_A_DAY } from '../../src/decisions/proposals/proposals.js';
import { testHousehold } from '../support/household.js';
import { withAssistants } from '../support/mcp.js';
import { textOf } from '../support/recording-chat.js';
import { withPriceRise } from '../support/situations.js';
import { cancellation, paymentFailed, statement } from '../support/vendor-mails.js';

async function withGym(flags = '') {
  const home = await testHousehold();
  const { id: billId } = await home.json(`add Gym --amount 30 --every P1M --next 2026-03-15 ${flags}`);
  return { home, billId, ...(await withAssistants(home)) };
}

async function withStreamly() {
  const { home } = await withPriceRise();
  const [{ id: billId }] = await home.json('list');
  return { home, billId, ...(await withAssistants(home)) };
}

describe('a proposal', () => {
  it('reaches the owner as one card that names the token, and changes nothing else', async () => {
    const { home, billId, propose } = await withGym('--owner Sam');
    const before = await home.json('show Gym');
    const id = await propose(billId, 'cancel');
    expect(await propose(billId, 'cancel')).toBe(id);
    await propose(billId, 'downgrade');
    await home.settle();
    expect(await home.json('show Gym')).toEqual(before);
    expect(home.chat.posts.map(({ to }) => to)).toEqual(['Sam']);
    expect(home.postsTo('Sam')[0]).toContain('Robin proposes to cancel Gym');
    expect(home.postsTo('Sam')[0]).toContain('Nobody has been since January.');
    expect(await home.json('proposals')).toMatchObject([{ choice: 'downgrade' }, { proposalId: id }]);

    await home.press(home.openCards('Sam')[0]!, 'Cancel', 'Sam');
    expect(await home.json('proposals')).toEqual([]);
  });

  it('is limited in rate for a member, whichever token it comes by', async () => {
    const { home, billId, mcp, propose } = await withGym();
    const { id: memberId } = await home.member();
    const earlier = {
      billId,
      memberId,
      assistant: 'Robin',
      choice: 'keep',
      reason: '',
      basis: '{}',
      createdAt: home.services.clock(),
    };
    const data = Array.from({ length: PROPOSALS_A_DAY - 1 }, (_, index) => ({ ...earlier, id: `earlier${index}` }));
    await home.services.database.write(({ db }) => db.proposal.createMany({ data }));
    const last = await propose(billId, 'cancel');
    const other = await mcp.connect('advise', { name: 'Kit' });
    await expect(propose(billId, 'keep', other)).rejects.toThrow('Too many proposals');
    expect(await propose(billId, 'cancel')).toBe(last);
    await propose(billId, 'keep', await mcp.connect('advise', { as: 'Sam' }));
    home.setClock('2026-03-02T12:01:00Z');
    await propose(billId, 'keep', other);
    expect(await home.json('proposals')).toHaveLength(3);
  });

  it('must make sense for the bill', async () => {
    const { home, billId, propose } = await withGym();
    await home.run('negotiate Gym');
    await expect(propose(billId, 'negotiate')).rejects.toThrow(
      'already under way. Choose one of: keep, cancel, downgrade.',
    );
    const { id } = await home.json('add Paper --amount 9 --every P1M --next 2026-03-20');
    await home.run('edit Paper --status cancelled');
    await expect(propose(id, 'cancel')).rejects.toThrow('this bill is cancelled. Nothing can be proposed');
  });

  it('leaves the card once events overtake it', async () => {
    const { home, billId, propose, answer } = await withStreamly();
    const id = await propose(billId, 'cancel');
    await home.receive('Alex', cancellation('Streamly', '2026-03-01'));
    expect(home.openCards()).toEqual([]);
    expect(await answer(id, true)).toMatchObject({ outcome: 'already_decided', approved: false });
  });
});

describe('an approving token', () => {
  it('decides once, however many answers race, and the audit says how', async () => {
    const { home, billId, propose, answer } = await withStreamly();
    const id = await propose(billId, 'negotiate');
    const answers = await Promise.all([answer(id, true), answer(id, true), answer(id, true)]);
    expect(answers.filter(({ outcome }) => outcome === 'decided')).toHaveLength(1);
    expect(await answer(id, false)).toMatchObject({ outcome: 'already_decided' });
    await home.settle();
    expect(await home.sentBy('Alex')).toHaveLength(1);
    expect(await home.db.event.findMany({ where: { type: 'proposal.answered' } })).toMatchObject([
      { summary: 'Approved the proposal of Robin to negotiate it, through Phone.' },
    ]);
  });

  it('passes the gate, and claims no more than happened', async () => {
    const { home, billId, propose, answer } = await withStreamly();
    await home.run('settings set mode advise');
    expect(await answer(await propose(billId, 'cancel'), true)).toMatchObject({ nextStep: 'draft' });
    const { id } = await home.json('add Gym --amount 30 --every P1M --next 2026-03-15');
    expect(await answer(await propose(id, 'cancel'), true)).toMatchObject({ nextStep: 'owner' });
    await home.settle();
    expect(await home.sentBy('Alex')).toEqual([]);
    expect(await home.json('show Gym')).toMatchObject({ status: 'cancelling' });
  });

  it('cannot cancel insurance, which the owner can in person', async () => {
    const { home, billId, propose, answer } = await withGym('--category insurance');
    const id = await propose(billId, 'cancel');
    await expect(answer(id, true)).rejects.toThrow('no token can approve it');
    expect(await home.json('list')).toMatchObject([{ status: 'active' }]);
    await home.press((await home.run('proposals', 'Alex', 'slack')).card, 'Approve');
    expect(await home.json('list')).toMatchObject([{ status: 'cancelling' }]);
  });

  it('can neither dispute a double charge nor wave it away', async () => {
    const home = await testHousehold();
    const days = ['2025-11-20', '2025-12-20', '2026-01-20', '2026-02-20', '2026-02-20'];
    await home.import([statement(days.map((day) => [day, 'IRONWORKS GYM', '-30.00']))]);
    const [{ billId, findings }] = await home.json('decisions');
    expect(findings).toEqual(['double_charge']);
    const { propose, answer } = await withAssistants(home);
    await expect(answer(await propose(billId, 'dispute'), true)).rejects.toThrow('no token can approve it');
    await expect(answer(await propose(billId, 'keep'), true)).rejects.toThrow('does not answer');
    expect(await home.json('decisions')).toMatchObject([{ findings: ['double_charge', 'proposal'] }]);
  });

  it("answers nothing on another member's bill, unless it stands in for them", async () => {
    const { home, billId, propose, answer } = await withGym('--owner Sam');
    const id = await propose(billId, 'keep');
    for (const approve of [true, false]) await expect(answer(id, approve)).rejects.toThrow("Only the bill's owner");
    const { id: deputyId } = await home.member('Alex');
    await home.services.database.write(({ db }) =>
      db.member.updateMany({ where: { name: 'Sam' }, data: { deputyId, awayUntil: '2026-03-10' } }),
    );
    expect(await answer(id, true)).toMatchObject({ outcome: 'decided' });
  });

  it('does not act on changed facts, even once the proposal is repeated', async () => {
    const { home, billId, propose, answer } = await withGym();
    const old = await propose(billId, 'keep');
    await home.run('edit Gym --amount 45');
    await expect(answer(old, true)).rejects.toThrow('The facts have changed');
    const fresh = await propose(billId, 'keep');
    expect(await answer(old, true)).toMatchObject({ outcome: 'already_decided' });
    expect(await answer(fresh, true)).toMatchObject({ outcome: 'decided' });
  });

  it('notices that the bill has renewed since, before the daily pass does', async () => {
    const { home, billId, propose, answer } = await withGym();
    const id = await propose(billId, 'cancel');
    home.setClock('2026-03-16');
    await expect(answer(id, true)).rejects.toThrow('The facts have changed');
  });

  it('does not answer a finding that joined the card later', async () => {
    const { home, billId, propose, answer } = await withStreamly();
    const id = await propose(billId, 'keep');
    await home.receive('Alex', paymentFailed('Streamly', '2026-03-01', '15.49'));
    await expect(answer(id, true)).rejects.toThrow('The facts have changed');
    expect(await home.json('decisions')).toMatchObject([{ findings: ['payment_failed', 'price_rise', 'proposal'] }]);
  });

  it('rejects one proposal, and the card goes on asking the rest', async () => {
    const { home, billId, propose, answer } = await withStreamly();
    const [cancel, keep] = [await propose(billId, 'cancel'), await propose(billId, 'keep')];
    expect(await answer(cancel, false)).toMatchObject({ outcome: 'decided', approved: false });
    await home.settle();
    expect(await home.json('proposals')).toMatchObject([{ proposalId: keep, needsCard: null }]);
    expect(home.openCards().map(textOf)).toEqual([expect.not.stringContaining('proposes to cancel')]);
    await answer(keep, false);
    expect(await home.json('decisions')).toMatchObject([{ findings: ['price_rise'] }]);
  });

  it('closes a card that held nothing else when it rejects', async () => {
    const { home, billId, propose, answer } = await withGym();
    const id = await propose(billId, 'cancel');
    await home.settle();
    await answer(id, false);
    await home.settle();
    expect(home.openCards()).toEqual([]);
    expect(await home.json('list')).toMatchObject([{ status: 'active' }]);
  });
});
