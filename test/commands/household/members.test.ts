import { describe, expect, test } from 'vitest';
import { answerText } from '../../../src/commands/from-chat.js';
import { testHousehold } from '../../support/household.js';
import { textOf } from '../../support/recording-chat.js';

describe('identities', () => {
  test("an admin in chat cannot put an identity on another's name, and the member can confirm their own", async () => {
    const home = await testHousehold();
    const inTeams = async () => textOf((await answerText(home.services, { surface: 'teams', id: 'T1' }, 'list')).card);
    const unaware = await home.run('member add Sam --teams T1', 'Alex', 'slack');
    await home.run('add Nightjar --amount 5 --every P1M --next 2026-03-09 --private', 'Sam');
    expect(await home.run('member add Sam --teams T1', 'Alex', 'slack')).toEqual(unaware);
    await home.settle();
    expect(await inTeams()).toContain('not a member');

    const asked = home.chat.posts.filter(({ to }) => to === 'Sam');
    expect(asked).toHaveLength(1);
    await home.press(asked[0]!.card, 'Yes', 'Alex');
    expect(await inTeams()).toContain('not a member');
    await home.press(asked[0]!.card, 'Yes', 'Sam');
    expect(await inTeams()).toContain('Nightjar');
    await home.settle();
    expect(home.postsTo('Sam').at(-1)).toContain('Two accounts now act as Sam');

    await expect(home.run('member unlink slack', 'Sam', 'slack')).rejects.toThrow('typing from');
    await home.run('member unlink teams', 'Sam', 'slack');
    expect(await inTeams()).toContain('not a member');
  });

  test('no other way round the member is open from chat, and the terminal is trusted', async () => {
    const home = await testHousehold();
    const chat = (line: string, as = 'Alex') => home.run(line, as, 'slack');
    await home.run('member add Kim');
    await expect(chat('member add Kim --teams T1')).rejects.toThrow('Only Kim can confirm');
    await expect(chat('member add Lee --slack ULEE --teams T1')).rejects.toThrow('one chat identity');
    await expect(chat('member add Sam --slack UOTHER')).rejects.toThrow('with another identity');
    await expect(chat('member add Lee --slack USAM')).rejects.toThrow("That identity is Sam's");
    await expect(chat('member add Lee --slack ULEE', 'Sam')).rejects.toThrow('Only an admin');
    await expect(chat('member add Sam --admin', 'Sam')).rejects.toThrow('Only an admin');
    await chat('member add Sam --email alex@other.example');
    await home.run('member add Kim --slack UKIM --teams T2');
    await expect(chat('member add Alex --teams t2')).rejects.toThrow("That identity is Kim's");
    expect(await home.json('members')).toMatchObject([
      { name: 'Alex', admin: true },
      { name: 'Sam', admin: false, email: 'sam@home.example', teams: null },
      { name: 'Kim', slack: 'UKIM', teams: 'T2' },
    ]);
  });
});

test('there is always an admin, even when two step down at once', async () => {
  const home = await testHousehold();
  await expect(home.run('member demote Alex')).rejects.toThrow('only admin');
  await expect(home.run('member remove Alex')).rejects.toThrow('only admin');
  await expect(home.run('member promote Sam', 'Sam')).rejects.toThrow('Only an admin');
  await home.run('member promote Sam');
  const both = await Promise.allSettled([home.run('member demote Sam', 'Sam'), home.run('member demote Alex', 'Alex')]);
  expect(both.map(({ status }) => status).toSorted()).toEqual(['fulfilled', 'rejected']);
  expect(await home.db.member.count({ where: { isAdmin: true } })).toBe(1);
});
