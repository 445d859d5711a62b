import { z } from 'zod';
import { AccessRevoked } from '../../ports/connection.js';
import { Refusal } from '../../values/refusal.js';
import { serverWords } from '../server-words.js';
import { fetchAs, type Login } from './server.js';

const OWN_NAME = 'Renewals';

export interface FoundCalendar {
  calendarUrl: string;
  calendarName: string;
}

const named = z.union([
  z.string(),
  z.number().transform(String),
  z.object({ _cdata: z.string() }).transform((name) => name._cdata),
]);

async function findHome(login: Login): Promise<string> {
  const { createAccount } = await import('tsdav');
  const guarded = fetchAs(login);
  // The library swallows each failure and tries another address, which is of no use where the host is down.
  const faults: Error[] = [];
  const fetch: typeof guarded = async (...request) => {
    const outage = faults.find((fault) => !(fault instanceof Refusal || fault instanceof AccessRevoked));
    if (outage) throw outage;
    return guarded(...request).catch((error: Error) => {
      faults.push(error);
      throw error;
    });
  };
  const account = await createAccount({ account: { serverUrl: login.url, accountType: 'caldav' }, fetch }).catch(
    () => null,
  );
  if (account?.homeUrl) return account.homeUrl.replace(/\/?$/, '/');
  throw (
    faults.find((fault) => fault instanceof AccessRevoked) ??
    faults[0] ??
    new Refusal(
      `${login.url} does not answer as a CalDAV server does. Give the address that its help calls the CalDAV URL.`,
    )
  );
}

/** Those that take events, and that the member may write to. */
async function listCalendars(login: Login, home: string): Promise<FoundCalendar[]> {
  const { propfind } = await import('tsdav');
  const props = {
    'd:displayname': {},
    'd:resourcetype': {},
    'c:supported-calendar-component-set': {},
    'd:current-user-privilege-set': {},
  };
  const answers = await propfind({ url: home, props, depth: '1', fetch: fetchAs(login) });
  if (!answers.some(({ ok }) => ok))
    throw new Refusal(`The server would not list the calendars (${answers[0]?.status}).`);
  return answers.flatMap(({ href, props: found = {} }) => {
    const allows = (set: unknown, word: RegExp): boolean => set === undefined || word.test(JSON.stringify(set));
    const isUsable =
      /"calendar"/.test(JSON.stringify(found['resourcetype'] ?? '')) &&
      allows(found['supportedCalendarComponentSet'], /VEVENT/) &&
      allows(found['currentUserPrivilegeSet'], /"(all|write|bind)"/);
    if (!isUsable || !href) return [];
    const calendarUrl = new URL(href, home).href.replace(/\/?$/, '/');
    const calendarName = serverWords(named.safeParse(found['displayname']).data ?? calendarUrl.split('/').at(-2) ?? '');
    return { calendarUrl, calendarName };
  });
}

/** Of several calendars, any may be one that others see, so with none named the entries get a calendar of their own. */
export async function findCalendar(
  login: Login,
  wanted: string | undefined,
  before: string | undefined,
): Promise<FoundCalendar> {
  const home = await findHome(login);
  const all = await listCalendars(login, home);
  const called = (name: string): FoundCalendar | undefined =>
    all.find((one) => one.calendarName.toLowerCase() === name.toLowerCase());
  const at = (url: string | undefined): FoundCalendar | undefined =>
    all.find(({ calendarUrl }) => calendarUrl === url?.replace(/\/?$/, '/'));
  const found = wanted
    ? called(wanted)
    : (at(before) ?? at(login.url) ?? called(OWN_NAME) ?? (all.length === 1 ? all[0] : undefined));
  if (found) return found;
  const choices =
    all.length > 0
      ? `Name one with --calendar: ${all.map(({ calendarName }) => calendarName).join(', ')}.`
      : 'Make one there first.';
  if (wanted) throw new Refusal(`There is no calendar "${wanted}" that takes events. ${choices}`);
  const { makeCalendar } = await import('tsdav');
  const calendarUrl = `${home}renewals/`;
  const [made] = await makeCalendar({ url: calendarUrl, props: { 'd:displayname': OWN_NAME }, fetch: fetchAs(login) });
  if (!made?.ok) throw new Refusal(`The server would not make a calendar for Renewals (${made?.status}). ${choices}`);
  return { calendarUrl, calendarName: OWN_NAME };
}
