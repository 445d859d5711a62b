import { describe, expect, test } from 'vitest';
import { startSlack } from '../../support/slack/slack.js';
import { CHANNEL as SLACK_CHANNEL, slackIdOf } from '../../support/slack/workspace.js';
import { startTeams } from '../../support/teams/teams.js';
import { CHANNEL as TEAMS_CHANNEL } from '../../support/teams/tenant.js';
import type { Shown } from './driver.js';
import { priceRiseIn } from './household-in-chat.js';

/** Each says something in the channel, to the bot or past it, and perhaps in a card's thread. */
const CHATS = {
  async slack() {
    const chat = await startSlack();
    const speak = (name: string, text: string, toBot: boolean, card?: Shown) =>
      chat.event({
        type: toBot ? 'app_mention' : 'message',
        channel: SLACK_CHANNEL,
        user: slackIdOf(name),
        ts: chat.workspace.newId(),
        thread_ts: card && chat.workspace.ids.get(card),
        text: toBot ? `<@UBOT> ${text}` : text,
      });
    return { chat, speak };
  },
  async teams() {
    const chat = await startTeams();
    const speak = (name: string, text: string, toBot: boolean, card?: Shown) => {
      const activity = chat.message(name, 'channel', toBot ? `<at>Renewals</at> ${text}` : text);
      activity.conversation.id = `${TEAMS_CHANNEL};messageid=${card ? chat.tenant.ids.get(card) : 'new'}`;
      return chat.deliver(activity);
    };
    return { chat, speak };
  },
};

describe.each(['slack', 'teams'] as const)('%s', (surface) => {
  test('it answers when spoken to, aloud only of shared bills, and knows the card of a thread', async () => {
    const { chat, speak } = await CHATS[surface]();
    const { home, card } = await priceRiseIn(chat);
    await home.addBill('Hushwell', '--private');
    await home.addBill('Fibreline');
    expect((await chat.say('Alex', 'how much do we pay a month')).text).toContain('35.49 USD a month');
    expect((await chat.say('Alex', 'when is hushwel due')).text).toContain('20 Mar 2026');

    await speak('Alex', 'who pays for streamly', false);
    await speak('Alex', 'how much do we pay a month?', true);
    await chat.waitFor('channel', '25.49 USD a month');
    await speak('Alex', 'how much is hushwell', true);
    await chat.waitFor('Alex', 'It costs 10.00 USD');
    await speak('Sam', 'why?', true, card);
    await expect.poll(() => chat.shownTo('channel').at(-1)?.text).toMatch(/From 15.49 USD to 17.99[^]*Every step/);
    await speak('Sam', 'when is fibreline due', true);
    const aloud = await chat.waitFor('channel', 'Fibreline');
    expect(
      chat
        .shownTo('channel')
        .map(({ text }) => text)
        .join(),
    ).not.toMatch(/Hushwell|It is Alex's/);

    await speak('Alex', 'remind me Friday', true, card);
    const offer = await chat.waitFor('Alex', '[Later: ask on 6 Mar 2026]');
    expect(await home.openDecisions()).toBe(1);
    await chat.press('Alex', offer, 'Later');
    await expect.poll(() => card.text).toContain('returns on 6 Mar 2026');

    await expect.poll(() => home.db.message.count({ where: { key: { startsWith: 'answer:' } } })).toBe(3);
    await home.run('edit fibreline --private');
    await expect.poll(() => aloud.text).toContain('withdrawn');
  });
});
