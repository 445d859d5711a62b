import { expect, test } from 'vitest';
import { startSlack } from '../../support/slack/slack.js';
import { startTeams } from '../../support/teams/teams.js';
import { householdIn } from './household-in-chat.js';

const HARBOUR = 'add Harbour --amount 400 --every P1Y --next 2026-03-10';

test.each([true, false])(
  'Slack: a post whose reply was lost is found, stands once and is blanked (at once: %s)',
  async (atOnce) => {
    const slack = await startSlack();
    const home = await householdIn(slack);
    slack.faults.inject('post', 'lost_reply');
    await home.run(HARBOUR);
    const card = await slack.waitFor('channel', 'Harbour');
    if (!atOnce) await expect.poll(() => home.db.messageCopy.count()).toBe(1);
    await home.run('edit Harbour --private');
    await expect.poll(() => card.text).toContain('withdrawn');
    expect(slack.shownTo('channel')).toEqual([card]);
  },
);

async function postedTwiceInTeams() {
  const teams = await startTeams();
  const home = await householdIn(teams);
  teams.faults.inject('post', 'lost_reply');
  await home.run(HARBOUR);
  await expect.poll(() => home.db.messageCopy.count()).toBe(1);
  const [stray, card] = teams.shownTo('channel');
  return { teams, home, stray: stray!, card: card! };
}

test('Teams: the spare copy is blanked when anybody looks at it, and the other is not', async () => {
  const { teams, stray, card } = await postedTwiceInTeams();
  await teams.look('Sam', card);
  await teams.look('Sam', stray);
  await expect.poll(() => stray.text).toContain('withdrawn');
  expect(card.text).toContain('Harbour');
});

test('Teams: a press on the spare copy turns both into the outcome', async () => {
  const { teams, stray, card } = await postedTwiceInTeams();
  await teams.press('Sam', stray, 'Cancel');
  await expect.poll(() => stray.text).toContain('Sam suggests cancelling');
  await teams.press('Alex', stray, 'Keep');
  for (const copy of [stray, card]) {
    await expect.poll(() => copy.text).toContain('Alex chose Keep');
    expect(copy.buttons).toEqual([]);
  }
  expect(teams.shownTo('channel')).toHaveLength(2);
});
