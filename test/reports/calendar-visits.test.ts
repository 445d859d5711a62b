import { describe, expect, it } from 'vitest';
import { USUAL_ABILITIES } from '../../src/providers/google/account/scopes.js';
import { addDays } from '../../src/values/dates.js';
import { addressOf, testHousehold } from '../support/household.js';

const WITH_CONSENT = [...USUAL_ABILITIES, 'read_calendar'] as const;

async function withLapsedHabit() {
  const home = await testHousehold();
  await home.run('add Ironleaf Gym --amount 39 --every P1M --next 2026-03-20');
  const note = (summary: string, date: string) => home.google.addEvent(addressOf('Alex'), { summary, start: { date } });
  for (let week = 0; week < 6; week += 1) {
    note('Ironleaf with Robin', addDays('2025-11-03', 7 * week));
    note('Choir', addDays('2026-01-12', 7 * week));
  }
  return { home, note };
}

describe('the weekly look at the calendar', () => {
  it('asks once about visits that stopped, keeps no title, and withdraws when they resume', async () => {
    const { home, note } = await withLapsedHabit();
    await home.connect('Alex', { abilities: WITH_CONSENT });
    await home.goTo('2026-03-09');
    expect(await home.json('usage Ironleaf')).toMatchObject({
      unused: true,
      evidence: [{ witness: 'calendar', kind: 'inactive', quote: '6 visits, the last on 8 Dec 2025' }],
    });
    note('Ironleaf', '2026-03-10');
    await home.goTo('2026-03-16');
    expect(await home.json('decisions')).toEqual([]);
  });

  it('does not look without consent', async () => {
    const { home } = await withLapsedHabit();
    await home.connect('Alex');
    expect(home.google.calls('calendar')).toEqual([]);
    expect(await home.json('decisions')).toEqual([]);
  });

  it('lets a private calendar say nothing of a shared bill', async () => {
    const { home } = await withLapsedHabit();
    await home.connect('Alex', { abilities: WITH_CONSENT, isPrivate: true });
    expect((await home.json('usage Ironleaf')).evidence).toEqual([]);
  });
});
