import { expect, test } from 'vitest';
import { plainCard } from '../../../src/cards/blocks.js';
import { openTeams } from '../../../src/surfaces/teams/open-teams.js';
import { startTeams } from '../../support/teams/teams.js';
import { buttonOf } from '../chat/driver.js';
import { householdIn, priceRiseIn } from '../chat/household-in-chat.js';

test('the first group that a member adds the bot to becomes the channel, until it is removed from there', async () => {
  const teams = await startTeams({ addedBy: null });
  const home = await householdIn(teams);
  await home.raisePrice();
  teams.tenant.installed.add('Alex');
  await teams.addBot('Eve', '19:office');
  await teams.deliver(teams.message('Alex', '19:office', '<at>Renewals</at> list'));
  await teams.waitFor('Alex', 'Streamly');
  await teams.addBot('Sam', '19:family');
  await teams.addBot('Alex', '19:friends');
  await teams.waitFor('19:family', '[Keep at');
  expect([...teams.shownTo('19:office'), ...teams.shownTo('19:friends')]).toEqual([]);

  await teams.deliver(teams.activity('Sam', '19:family', { type: 'installationUpdate', action: 'remove' }));
  await teams.addBot('Alex');
  await teams.waitFor('channel', '[Keep at');
});

test('a group counts once whoever added the bot becomes a member', async () => {
  const teams = await startTeams({ addedBy: 'Kim' });
  const home = await householdIn(teams);
  await home.raisePrice();
  expect((await teams.command('Kim', 'list')).text).toContain('--teams 29:Kim');
  await home.run('member add Kim --teams ENTRA-KIM');
  await teams.command('Kim', 'list');
  await teams.waitFor('channel', '[Keep at');
});

test('a member who cannot be messaged is mentioned with no detail, and gets the card once they write', async () => {
  const teams = await startTeams();
  teams.tenant.closed.add('Sam');
  const home = await householdIn(teams);
  await home.run('add Hushwell --amount 400 --every P1Y --next 2026-03-10 --private', 'Sam');
  await teams.waitFor('channel', '@Sam, I cannot message you');
  await teams.deliver(teams.message('Sam', 'channel', '<at>Renewals</at> show Hushwell'));
  await teams.waitFor('channel', '@Sam, I answer in private');
  expect(JSON.stringify(teams.shownTo('channel'))).not.toContain('Hushwell');

  teams.tenant.closed.clear();
  await teams.say('Sam', 'help');
  await teams.waitFor('Sam', /Hushwell[^]*\[Keep/);
});

test('a shared card is changed neither by a refresh nor by a button that claims to be private, and opens forms in a dialog', async () => {
  const teams = await startTeams();
  const { home, card } = await priceRiseIn(teams);
  const value = { action: buttonOf(card, 'Keep'), trigger: 'automatic' };
  await teams.deliver(teams.activity('Alex', 'channel', { type: 'invoke', name: 'adaptiveCard/action', value }));
  expect(await home.openDecisions()).toBe(1);
  buttonOf(card, 'More').data.renewals.place = 'reply';
  await teams.press('Sam', card, 'More');
  await teams.waitFor('Sam', '[Details]');
  expect(card.text).toContain('[Keep at');

  const { chat } = await openTeams(home.services, home.services.config.teams!);
  const opener = { label: 'Add one', press: { command: 'add', input: {} }, opensForm: true };
  await chat.post({ title: 'Bills', blocks: [{ type: 'buttons', buttons: [opener] }] }, null);
  await teams.press('Sam', await teams.waitFor('channel', '[Add one]'), 'Add one');
  const dialog = await teams.waitFor('Sam', 'Add a bill');
  await teams.submit('Sam', dialog, { vendor: 'Gym', amount: 'lots' });
  expect(dialog).toMatchObject({ kind: 'dialog', fields: { vendor: 'Gym' }, error: expect.stringContaining('lots') });
  await teams.submit('Sam', dialog, { amount: '30' });
  await teams.press('Sam', dialog, 'Edit');
  expect(dialog.text).toContain('Edit a bill');
});

test('a message delivered twice has one effect, and a post is tried once', async () => {
  const teams = await startTeams();
  const home = await householdIn(teams);
  const message = teams.message('Sam', 'Sam', '/renewals add Gym --amount 30 --every monthly');
  await Promise.all([teams.deliver(message), teams.deliver(message)]);
  // Stopping waits for the work in hand.
  await home.serve();
  expect(await home.json('list')).toHaveLength(1);
  expect(teams.shownTo('Sam')).toHaveLength(1);

  const { chat } = await openTeams(home.services, home.services.config.teams!);
  for (const fault of ['lost_reply', '500_after_acting'] as const) {
    teams.faults.inject('post', fault);
    await expect(chat.post(plainCard(fault), null)).rejects.toThrow();
  }
  teams.faults.inject('post', 429);
  await expect(chat.post(plainCard('limited'), null)).rejects.toMatchObject({ retryAfterMs: 1000 });
  expect(teams.shownTo('channel').map(({ text }) => text)).toEqual(['lost_reply', '500_after_acting']);
});

test('a member known by an Entra id is reached through the team, and in a group chat once they add the app', async () => {
  const privateBill = 'add Hushwell --amount 400 --every P1Y --next 2026-03-10 --private';
  const inTeam = await startTeams();
  await (await householdIn(inTeam)).run(privateBill, 'Sam');
  await inTeam.waitFor('Sam', 'Hushwell');

  const inChat = await startTeams({ addedBy: null });
  const home = await householdIn(inChat);
  await inChat.addBot('Alex', '19:family');
  await home.run(privateBill, 'Sam');
  await inChat.deliver(inChat.message('Sam', '19:family', '<at>Renewals</at> list'));
  await inChat.waitFor('19:family', 'Add the Renewals app for yourself');
  await inChat.deliver(inChat.activity('Sam', 'Sam', { type: 'installationUpdate', action: 'add' }));
  await inChat.waitFor('Sam', 'Hushwell');
});

test.each(['subCode', 'code'] as const)('a block told by its %s ends the updates of a card', async (form) => {
  const teams = await startTeams();
  const home = await householdIn(teams);
  const { chat } = await openTeams(home.services, home.services.config.teams!);
  const sam = { id: 'sam', name: 'Sam', slackId: null, teamsId: teams.idOf('Sam') };
  const reference = await chat.post(plainCard('Before'), sam);
  teams.tenant.saysBlockedBy = form;
  teams.tenant.closed.add('Sam');
  await chat.update(reference!, plainCard('After'));
  expect(teams.shownTo('Sam').map(({ text }) => text)).toEqual(['Before']);
});

test('the sign-in link is a button', async () => {
  const teams = await startTeams();
  await householdIn(teams);
  const { raw } = await teams.say('Sam', 'login');
  expect(raw.body.flatMap(({ actions = [] }) => actions)).toContainEqual({
    type: 'Action.OpenUrl',
    title: expect.stringContaining('Sign in as Sam'),
    url: expect.stringContaining('token='),
  });
});
