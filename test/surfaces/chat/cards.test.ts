import fc from 'fast-check';
import { expect, test } from 'vitest';
import { button, buttons, text } from '../../../src/cards/blocks.js';
import type { Block, Card, Span } from '../../../src/ports/card.js';
import { decisionCard } from '../../../src/cards/decisions/decision-card.js';
import { commandsFor } from '../../../src/commands/table.js';
import { writeAndReview } from '../../../src/review/review.js';
import { addBillByHand } from '../../../src/ledger/evidence/instructions.js';
import { choicesFor } from '../../../src/policy/choices.js';
import type { FindingFacts, FindingKind } from '../../../src/policy/finding.js';
import { messageFor } from '../../../src/surfaces/slack/block-kit.js';
import { homeCard } from '../../../src/surfaces/slack/home-card.js';
import { typedText } from '../../../src/surfaces/slack/mrkdwn.js';
import { drawCard } from '../../../src/surfaces/teams/adaptive-card.js';
import { Refusal } from '../../../src/values/refusal.js';
import { summary, usd } from '../../policy/summary.js';
import { withPriceRise } from '../../support/situations.js';
import { readBlocks } from '../../support/slack/read-blocks.js';
import { readCard } from '../../support/teams/read-card.js';
import { cardFaults, formFaults, HOSTILE } from './card-faults.js';

const DAY = '2026-03-25';
const price = usd(1799);
const person = { id: 'ana', name: HOSTILE, slackId: 'UANA', teamsId: '29:ana' };

/** The type makes a new kind of finding need a line here. */
const findingsWith = (words: string): Record<FindingKind, FindingFacts> => ({
  price_rise: {
    kind: 'price_rise',
    from: usd(1549),
    to: price,
    interval: 'P1M',
    percent: 16,
    startsOn: DAY,
    cause: 'above_agreed',
    disputed: false,
  },
  spend_jump: { kind: 'spend_jump', from: usd(900), to: price, interval: 'P1M', percent: 100, startsOn: DAY },
  term_ending: {
    kind: 'term_ending',
    endsOn: DAY,
    isNewPrice: false,
    noticePeriod: 'P30D',
    offers: [{ name: words, amountMinor: 900, interval: 'P1M' }],
  },
  expiring: { kind: 'expiring', dueOn: DAY, price },
  card_expiring: { kind: 'card_expiring', card: '0042', expiresOn: DAY, otherBillIds: [] },
  notice_unknown: { kind: 'notice_unknown', endsOn: DAY, price, periods: [] },
  new_vendor: { kind: 'new_vendor' },
  over_budget: {
    kind: 'over_budget',
    budget: { ...usd(900), category: 'video', interval: 'P1M' },
    total: { ...price, isHome: true, parts: [price], rates: [], ratesOf: [], leftOut: [] },
    cause: 'rise',
  },
  trial_converting: { kind: 'trial_converting', convertsOn: DAY },
  renewal: { kind: 'renewal', renewsOn: DAY, price },
  big_renewal: { kind: 'big_renewal', renewsOn: DAY, price },
  notice_deadline: { kind: 'notice_deadline', renewsOn: DAY, price, noticePeriod: 'P3M' },
  payment_failed: { kind: 'payment_failed', on: DAY, price },
  lapsed: { kind: 'lapsed', on: DAY, price },
  payment_due: { kind: 'payment_due', dueOn: DAY, price },
  deadline: { kind: 'deadline', dueOn: DAY, price: null },
  double_charge: { kind: 'double_charge', dates: [DAY, DAY], price },
  charge_after_cancel: { kind: 'charge_after_cancel', on: DAY, cancelledOn: DAY, price, proof: 'statement' },
  duplicate_service: {
    kind: 'duplicate_service',
    otherBillId: 'other',
    otherVendor: words,
    otherOwnerId: 'ana',
    sameVendor: false,
  },
  unused: { kind: 'unused', why: words, advice: 'cancel' },
  manual_step: {
    kind: 'manual_step',
    actionId: 'a',
    request: 'cancel',
    reason: 'use_website',
    address: words,
    quote: words,
  },
  counter_offer: { kind: 'counter_offer', actionId: 'a', offer: price, quote: words, roundsLeft: 1 },
  proposal: { kind: 'proposal', proposalId: 'p', assistant: words, choice: 'cancel', reason: words },
});

const seenIn = (card: Card) => [readBlocks(messageFor(card, 'post'), (id) => id), readCard(drawCard(card, 'post'))];

test.each([
  ['short', HOSTILE],
  ['endless', `${HOSTILE}\n😀`.repeat(200)],
])(
  'each kind of decision, and all at once, fits and keeps its buttons with a hostile name that is %s',
  (_length, vendor) => {
    const bill = summary({ vendor, plan: vendor, cancelUrl: 'https://streamly.example/cancel?a=1&b=(2)|3' });
    const all = Object.values(findingsWith(vendor));
    for (const findings of [...all.map((one) => [one]), all]) {
      const choices = choicesFor(bill, findings);
      const card = decisionCard(
        {
          id: 'decision',
          revision: 1,
          bill,
          findings,
          choices,
          alsoOnCard: [vendor],
          actBy: DAY,
          returnsOn: DAY,
          today: '2026-03-01',
          owner: person,
          deputy: person,
          suggestion: { by: person, choice: 'ignore' },
          nudged: false,
          adminsMayDecide: false,
          route: 'mail',
          keptPrice: price,
          target: price,
          outcome: null,
        },
        null,
      );
      expect(cardFaults(card)).toEqual([]);
      for (const seen of seenIn(card)) {
        expect(seen.buttons.length).toBeLessThanOrEqual(5);
        expect(seen.buttons.slice(1).map(({ label }) => label)).toContain('More');
      }
    }
  },
);

test("every command's reply, every form, App Home and all that is posted fit, with 500 hostile bills", async () => {
  const { home } = await withPriceRise();
  const member = await home.member();
  const commands = commandsFor('slack', home.services.providers).filter(({ name }) => !/^(member|merge)\b/.test(name));
  const ids = await writeAndReview(home.services, async (writing) => {
    const added: string[] = [];
    for (let count = 0; count < 25; count++) {
      const fields = {
        vendor: `${count} ${HOSTILE}`,
        price,
        interval: 'P1M',
        nextDate: DAY,
        category: `${count} ${HOSTILE}`,
      };
      added.push(
        await addBillByHand(writing, { ownerId: member.id, isPrivate: false, fields }, { memberId: member.id }),
      );
    }
    return added;
  });
  // Adding all of them one by one would take seconds, so the rest are copies of a row.
  const row = await home.db.bill.findUniqueOrThrow({ where: { id: ids[0] } });
  const copies = Array.from({ length: 474 }, (_, index) => ({ ...row, id: `copy${index}` }));
  await home.services.database.write(({ db }) => db.bill.createMany({ data: copies }));
  expect(await home.json('list')).toHaveLength(500);
  const cards = [await homeCard({ services: home.services, member, surface: 'slack' })];
  const forms = [];
  // Commands that need something else than these are refused, and their refusal is a plain card.
  for (const [index, { name }] of commands.entries()) {
    const input = { bill: ids[index % ids.length]!, text: 'evil', ...(name === 'split' && { form: true }) };
    const reply = await home
      .send(name, input)
      .catch((error) => (error instanceof Refusal ? null : Promise.reject(error)));
    if (reply) cards.push(reply.card);
    if (reply?.form) forms.push(reply.form);
  }
  expect(cards.length).toBeGreaterThan(20);
  expect(forms.length).toBeGreaterThan(3);
  const posted = (await home.db.message.findMany()).map(({ card }) => JSON.parse(card));
  expect([...[...cards, ...posted].flatMap(cardFaults), ...forms.flatMap(formFaults)]).toEqual([]);
});

test('a table too long for one message says what it leaves out, and the buttons after it stay', () => {
  const rows = Array.from({ length: 500 }, (_, index) => ({
    cells: [`Bill ${index}`, HOSTILE],
    button: button('Details', 'show'),
  }));
  const card: Card = {
    title: 'Bills',
    blocks: [{ type: 'table', columns: ['', ''], rows }, ...buttons(button('Next', 'list'))],
  };
  expect(cardFaults(card)).toEqual([]);
  for (const seen of seenIn(card))
    expect(seen.text).toContain(`${501 - seen.buttons.length} more did not fit here.\n[Next]`);
});

test('any card at all fits', () => {
  const words = fc.oneof(
    fc.constantFrom('', ' ', '\n', HOSTILE, '&'.repeat(3001), '😀'.repeat(1600), 'a\n'.repeat(900)),
    fc.string({ unit: 'binary' }),
  );
  const span: fc.Arbitrary<Span> = fc.oneof(
    words,
    fc.record({ strong: words }),
    fc.record({ mention: fc.constantFrom(person, { ...person, slackId: null, teamsId: null }) }),
    fc.record({
      link: fc.constantFrom('https://streamly.example/a|b>', 'javascript:evil', ''),
      label: fc.constantFrom('', '<a|b>'),
    }),
  );
  const line = fc.array(span, { maxLength: 5 });
  const press = words.map((label) => button(label, 'search', { text: label }));
  const block: fc.Arbitrary<Block> = fc.oneof(
    fc.record({ type: fc.constantFrom('text' as const, 'note' as const), line }),
    fc.record({ type: fc.constantFrom('heading' as const, 'quote' as const), text: words }),
    fc.record({
      type: fc.constant('facts' as const),
      facts: fc.array(fc.record({ label: words, value: line }), { maxLength: 12 }),
    }),
    fc.record({
      type: fc.constant('table' as const),
      columns: fc.array(words, { maxLength: 3 }),
      rows: fc.array(
        fc.record({ cells: fc.array(words, { maxLength: 3 }), button: fc.option(press, { nil: undefined }) }),
      ),
    }),
    fc.record({ type: fc.constant('buttons' as const), buttons: fc.array(press, { maxLength: 30, size: 'max' }) }),
  );
  const cards = fc.record({ title: words, blocks: fc.array(block, { maxLength: 20, size: 'max' }) });
  fc.assert(
    fc.property(cards, (card) => {
      expect(cardFaults(card)).toEqual([]);
    }),
    { seed: 5, numRuns: 40, endOnFailure: true },
  );
});

test('a link shows its host, and a notification mentions whom the card mentions', () => {
  const link = { link: 'https://streamly.example.other.example/cancel', label: 'streamly.example' };
  const card = { title: 'Visit streamly.example @here', blocks: [text({ mention: person }), text(link)] };
  for (const seen of seenIn(card)) expect(seen.text).toContain('streamly.example (streamly.example.other.example)');
  expect(messageFor(card, 'post').text).toBe('<@UANA> Visit streamly.\u200bexample @\u200bhere');
  expect(drawCard(card, 'post').msteams.entities).toMatchObject([{ mentioned: { id: '29:ana' } }]);
});

test("Slack's markup is taken back out of what was typed", () => {
  const markup =
    'member add <@U1|kim> --email <mailto:k@home.example|k@home.example> <http://a.example/?b=1&amp;c=2> &lt;3';
  expect(typedText(markup)).toEqual({
    text: 'member add U1 --email k@home.example http://a.example/?b=1&c=2 <3',
    mentions: [{ id: 'U1', name: 'kim' }],
  });
});
