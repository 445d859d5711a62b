import { expect, test } from 'vitest';
import { startSlack } from '../../support/slack/slack.js';
import { buttonOf } from '../chat/driver.js';
import { householdIn, priceRiseIn } from '../chat/household-in-chat.js';

test('an event delivered three times has one effect and one reply, and edits and bots have none', async () => {
  const slack = await startSlack();
  const home = await householdIn(slack);
  const message = slack.directMessage('Sam', 'add Gym &amp; Spa --amount 30 --every monthly');
  for (const retry of [0, 1, 0]) await slack.event(message, { id: 'Ev1', retry });
  await slack.event({ ...message, subtype: 'message_changed' });
  await slack.event({ ...message, bot_id: 'BBOT' });
  await slack.event({ ...message, channel: 'CHOUSEHOLD', channel_type: 'channel' });
  // Stopping waits for the work in hand.
  await home.serve();
  expect(await home.json('list')).toMatchObject([{ vendor: 'Gym & Spa' }]);
  expect(slack.shownTo('Sam')).toHaveLength(1);
});

test('a press needs only its user and its button, and no response_url that works', async () => {
  const slack = await startSlack();
  const { home, card } = await priceRiseIn(slack);
  const press = (id: string, label: string, more: object = {}) => {
    const { action_id, value } = buttonOf(card, label);
    return slack.transport.deliver('interactive', {
      type: 'block_actions',
      user: { id },
      actions: [{ action_id, value }],
      ...more,
    });
  };
  await press('USAM', 'Keep', { response_url: `${slack.url}/respond/expired` });
  await slack.waitFor('Sam', 'Passed to Alex');
  slack.workspace.botIsInChannel = false;
  await press('USAM', 'More');
  expect((await slack.waitFor('Sam', '[Details]')).kind).toBe('message');
  await press('UALEX', 'Keep');
  expect(await home.openDecisions()).toBe(0);
});

test("a button that claims to be in a private reply does not draw one into the channel's card", async () => {
  const slack = await startSlack();
  const { card } = await priceRiseIn(slack);
  buttonOf(card, 'More').action_id = 'reply:0:0';
  await slack.press('Sam', card, 'More');
  await slack.waitFor('Sam', '[Details]');
  expect(card.text).toContain('[Keep at');
});

test('a form asked for in a direct message opens from a button, and a refusal stands at its field', async () => {
  const slack = await startSlack();
  await householdIn(slack);
  await slack.press('Sam', await slack.say('Sam', 'add Gym'), 'Open the form');
  const form = await slack.waitFor('Sam', 'Next date');
  expect(form.fields['vendor']).toBe('Gym');
  const values = {
    vendor: { vendor: { value: 'Gym' } },
    amount: { amount: { value: '5' } },
    every: { every: { value: 'now and then' } },
  };
  const submitted = { type: 'view_submission', user: { id: 'USAM' }, view: { ...form.raw, state: { values } } };
  expect(await slack.transport.deliver('interactive', submitted)).toEqual({
    response_action: 'errors',
    errors: { every: expect.stringContaining('now and then') },
  });
});

test('a file is fetched only from Slack, and only up to the limit', async () => {
  const [slack, elsewhere] = [await startSlack(), await startSlack()];
  await householdIn(slack);
  const asked: string[] = [];
  elsewhere.faults.choose((operation) => (asked.push(operation), null));
  const share = (file: object) =>
    slack.event(slack.directMessage('Sam', '', { subtype: 'file_share', files: [{ name: 'bank.csv', ...file }] }));
  await share({ url_private: `${elsewhere.url}/files/1` });
  await slack.waitFor('Sam', 'not kept by Slack');
  slack.workspace.fileHost = elsewhere.url;
  await share({ url_private: `${slack.url}/files/1` });
  await slack.waitFor('Sam', 'would not hand over');
  slack.workspace.fileHost = null;
  await elsewhere.close();
  expect(asked).toEqual([]);
  await share({ url_private: `${slack.url}/files/1`, size: 60_000_000 });
  await slack.waitFor('Sam', 'larger than 50 MB');
  await share({ url_private: `${slack.url}/files/1` });
  await slack.waitFor('Sam', 'HTTP 404');
});

test('App Home shows my decisions, what is coming and my share, and is redrawn after a press', async () => {
  const slack = await startSlack();
  const { home } = await priceRiseIn(slack);
  await home.addBill('Fibreline');
  await home.run('split Fibreline');
  await home.addBill('Hushwell', '--private', 'Sam');

  const sams = await slack.openHome('Sam');
  expect(sams.text).toMatch(/Nothing waits for you[^]*The next 30 days[^]*Hushwell[^]*You pay 15.00 USD a month/);
  expect((await slack.openHome('Eve')).text).toContain('not a member');
  const alexs = await slack.openHome('Alex');
  expect(alexs.text).not.toContain('Hushwell');
  await slack.press('Alex', alexs, 'Details');
  expect((await slack.waitFor('Alex', '[Edit]')).kind).toBe('dialog');
  await slack.press('Alex', alexs, 'Keep');
  await expect.poll(() => alexs.text).toContain('Nothing waits for you');
});

test("a file is followed to Slack's other file host, but not to its sign-in page", async () => {
  const slack = await startSlack();
  const home = await householdIn(slack);
  const file = { name: 'bills.csv', content: 'Service,Price,Cycle\nBoxclub,4.00 EUR,monthly\n' };
  await slack.upload('Sam', file);
  expect(await home.json('list')).toMatchObject([{ vendor: 'Boxclub' }]);
  slack.scopes.splice(slack.scopes.indexOf('files:read'), 1);
  expect((await slack.upload('Sam', file)).text).toContain('files:read');
});

test('a long link arrives whole, and a vendor named like a site stays as it was typed', async () => {
  const slack = await startSlack();
  const home = await householdIn(slack);
  const link = 'https://boxclub.example/plans/family/yearly?from=march';
  await slack.say('Sam', `add boxclub.example --amount 4 --every monthly --plan ${link}`);
  expect(await home.json('list')).toMatchObject([{ vendor: 'boxclub.example', plan: link }]);
});
