import { afterEach, beforeEach, expect, test } from 'vitest';
import { openGoogleAccount } from '../../../src/providers/google/account/open-account.js';
import { NotGranted } from '../../../src/ports/connection.js';
import { startGoogle, type GoogleStandIn } from '../../support/google/google.js';

const ADA = 'ada@household.example';
const event = {
  key: 'later:bill-1',
  date: '2027-01-31',
  title: 'Decide on Fernflix',
  description: '<a href="x">A & B',
};
let google: GoogleStandIn;

beforeEach(async () => {
  google = await startGoogle();
});
afterEach(() => google.close());

test('one key is one event, through a lost reply, a move, a removal and a return', async () => {
  const { calendar } = openGoogleAccount(google.settings, google.grant(ADA), { pauseMs: 1 });
  google.faults.inject('calendar', 'lost_reply');
  await calendar.put(event);
  expect(google.eventsOf(ADA)).toMatchObject([
    { end: { date: '2027-02-01' }, description: expect.stringContaining('&lt;a href="x"&gt;A &amp; B') },
  ]);
  await calendar.put({ ...event, date: '2027-02-10' });
  expect(google.eventsOf(ADA)).toMatchObject([{ start: { date: '2027-02-10' } }]);
  for (const key of [event.key, event.key, 'never put']) await calendar.remove(key);
  expect(google.eventsOf(ADA)).toEqual([]);
  await calendar.put(event);
  expect(google.eventsOf(ADA)).toHaveLength(1);
});

test('the calendar is read only on separate consent, less our own and declined events', async () => {
  const usual = openGoogleAccount(google.settings, google.grant(ADA)).calendar;
  await expect(usual.list('2027-01-01', '2027-01-31')).rejects.toThrow(NotGranted);
  expect(google.calls()).toEqual([]);

  await usual.put(event);
  google.addEvent(ADA, { summary: 'Swim', location: 'Pool', start: { dateTime: '2027-01-31T21:00:00-08:00' } });
  google.addEvent(ADA, { summary: 'Too late', start: { date: '2027-02-01' } });
  google.addEvent(ADA, { start: { date: '2027-01-05' }, attendees: [{ self: true, responseStatus: 'declined' }] });
  const { calendar } = openGoogleAccount(google.settings, google.grant(ADA, ['read_calendar']));
  expect(await calendar.list('2027-01-01', '2027-01-31')).toEqual([
    { date: '2027-01-31', title: 'Swim', location: 'Pool' },
  ]);
});
