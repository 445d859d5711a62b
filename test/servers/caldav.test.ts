import { afterAll, beforeAll, expect, test } from 'vitest';
import { testHousehold } from '../support/household.js';
import { PASSWORD } from '../support/servers/dovecot.js';
import { startRadicale } from '../support/servers/radicale.js';

let radicale: Awaited<ReturnType<typeof startRadicale>>;
beforeAll(async () => void (radicale = await startRadicale()));
afterAll(() => radicale.close());

async function household(user: string) {
  radicale.setPassword(user);
  const home = await testHousehold();
  await home.run('add "Harbour; Sons" --amount 480 --every P1Y --next 2026-12-01');
  const connect = (more = {}, surface: 'terminal' | 'web' = 'terminal') =>
    home.send('connect calendar', { url: radicale.url, user, password: PASSWORD, ...more }, 'Alex', surface);
  return { home, connect };
}

test("a deadline moves from Google's calendar, appears once, follows its bill, and leaves when done", async () => {
  const { home, connect } = await household('ada');
  await home.connect('Alex');
  await connect();
  await connect();
  expect(await home.settle()).toEqual([]);
  expect(radicale.eventsOf('ada')).toEqual([
    expect.stringMatching(/CLASS:PRIVATE[^]*SUMMARY:Last day to cancel Harbour\\; Sons/),
  ]);
  // One to add it there, and one to take it away.
  expect(home.google.calls('calendar')).toHaveLength(2);
  await home.run('edit Harbour --next 2026-11-10');
  await home.settle();
  expect(radicale.eventsOf('ada')).toEqual([expect.stringMatching(/DTSTART;VALUE=DATE:202611(09|10)/)]);
  await home.run('edit Harbour --status cancelled');
  expect([await home.settle(), radicale.eventsOf('ada')]).toEqual([[], []]);
});

test('uses the only calendar, makes its own beside several, and takes its entries along when forgotten', async () => {
  const { home, connect } = await household('ben');
  await radicale.makeCalendar('ben', 'home');
  await connect();
  await home.settle();
  expect(radicale.eventsOf('ben', 'home')).toHaveLength(1);
  await home.run('disconnect ben --forget');
  await radicale.makeCalendar('ben', 'family');
  await expect(connect({ calendar: 'Work' })).rejects.toThrow(/no calendar "Work".*family/);
  await connect();
  await home.settle();
  expect(['home', 'family', 'renewals'].map((name) => radicale.eventsOf('ben', name).length)).toEqual([0, 0, 1]);
});

test('names a wrong password, a local host from the page, a deleted calendar and a changed password', async () => {
  const { home, connect } = await household('cy');
  await expect(connect({ password: 'guess' })).rejects.toThrow('does not accept the password for cy');
  await expect(connect({}, 'web')).rejects.toThrow('RENEWALS_LOCAL_HOSTS');
  await expect(connect({ url: home.google.url })).rejects.toThrow(/does not (answer as a CalDAV server|accept)/);
  await connect();
  await home.settle();
  radicale.removeCalendar('cy', 'renewals');
  await home.goTo('2026-03-02');
  expect(await home.json('connections')).toMatchObject([
    { kind: 'calendar', status: 'failing', problem: expect.stringContaining('no longer at') },
  ]);
  radicale.setPassword('cy', 'another one');
  await home.run('jobs retry');
  await home.settle();
  expect(home.postsTo('Alex').join()).toMatch(/Please reconnect cy at .*deadlines no longer reach it/s);
  await connect({ password: 'another one' }, 'web');
  await home.settle();
  expect(radicale.eventsOf('cy')).toHaveLength(1);
});
