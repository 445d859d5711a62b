import { z } from 'zod';
import { vetUrl } from '../../platform/http/guarded-fetch.js';
import type { Asker, Briefing, DirectSignIn } from '../../ports/sign-in.js';
import { messageOf, Refusal } from '../../values/refusal.js';
import { hostAndPort, vouchedHosts } from '../local-hosts.js';
import { findCalendar } from './find-calendar.js';
import { caldavState, ICLOUD } from './server.js';

const word = z
  .string()
  .trim()
  .max(300, 'is too long')
  .regex(/^\P{Cc}+$/u, 'must be one line');

const fields = z.object({
  url: word.meta({
    title: 'CalDAV server',
    description: 'such as https://caldav.icloud.com or https://cloud.example.com/remote.php/dav',
  }),
  user: word.meta({ title: 'User name', description: 'your name or address at that server' }),
  calendar: word
    .optional()
    .meta({ title: 'Calendar', description: 'the name of the calendar to use, if you have several' }),
});

const HELP: Record<string, Briefing['help']> = {
  [ICLOUD]: {
    steps:
      'In your Apple Account, open Sign-In and Security, then App-Specific Passwords, and make one called Renewals.',
    link: 'https://account.apple.com',
  },
  'caldav.fastmail.com': {
    steps: "In Fastmail's settings, open Privacy & Security, and make an app password with access to calendars.",
    link: 'https://app.fastmail.com/settings/security',
  },
};

const ANY_HOST_HELP = {
  steps: 'If the server offers app passwords, make one for Renewals. Nextcloud has them under Settings, Security.',
};

function parseUrl(typed: string): URL {
  const full = /^[\w-]+(\.[\w-]+)+(:\d+)?(\/|$)/.test(typed) ? `https://${typed}` : typed;
  if (!/^https?:\/\//i.test(full) || !URL.canParse(full))
    throw new Refusal('URL must be an address such as https://caldav.example.com.');
  const url = new URL(full);
  if (url.username || url.password) throw new Refusal('URL must hold no user name or password. --user gives the name.');
  if (/(^|\.)(google|googleusercontent)\.com$/.test(url.hostname))
    throw new Refusal('Google takes no password for its calendar. "connect gmail" brings it along.');
  return url;
}

function readInput(
  asker: Asker,
  input: Record<string, unknown>,
): { name: string; url: URL; user: string; calendar?: string; vouched: string[]; calendarUrl?: string } {
  const { user, calendar, ...typed } = fields.parse(input);
  const url = parseUrl(typed.url);
  const name = `${user} at ${url.host}`;
  const before = caldavState.safeParse(asker.earlier.find((known) => known.name === name)?.state).data;
  const vouched = vouchedHosts(asker, [hostAndPort(url)], before?.vouchedHosts);
  return { name, url, user, calendar, vouched, calendarUrl: before?.calendarUrl };
}

function asRefusal(error: unknown): never {
  throw new Refusal(messageOf(error));
}

export const connectCalendar: DirectSignIn = {
  word: 'calendar',
  summary: 'Keep your deadlines and reminders in a CalDAV calendar, such as iCloud, Fastmail or Nextcloud',
  arguments: ['url'],
  fields: fields.shape,
  again({ state }) {
    const { url, user } = caldavState.parse(state);
    return { url, user };
  },
  by: 'input',
  secret: {
    name: 'password',
    label: 'App password',
    async brief(asker, input) {
      const { url, user, calendar, vouched } = readInput(asker, input);
      await vetUrl(url, [...asker.config.localHosts, ...vouched]).catch(asRefusal);
      return {
        input: { url: url.href, user, ...(calendar && { calendar }) },
        hosts: url.host === ICLOUD ? [ICLOUD, `the pNN-${ICLOUD} that keeps your account`] : [url.host],
        isDiscovered: false,
        help: HELP[url.host] ?? ANY_HOST_HELP,
      };
    },
  },
  async finish(asker, input) {
    const { name, url, user, calendar, vouched, calendarUrl } = readInput(asker, input);
    const password = z.string().parse(input['password']);
    const login = { url: url.href, user, password, localHosts: [...asker.config.localHosts, ...vouched] };
    const found = await findCalendar(login, calendar, calendarUrl).catch(asRefusal);
    const left =
      calendarUrl && calendarUrl !== found.calendarUrl ? ' Those in the calendar that was used before stay there.' : '';
    return {
      name,
      secret: password,
      remember: () => ({ url: url.href, user, vouchedHosts: vouched, ...found }),
      missing: [],
      remark: `They go into the calendar "${found.calendarName}".${left}`,
    };
  },
};
