/** The sections of the page, in the order of its menu. */
export const SECTIONS = {
  '/': 'Inbox',
  '/brief': 'Briefing',
  '/bills': 'Bills',
  '/calendar': 'Calendar',
  '/spending': 'Spending',
  '/rules': 'Rules',
  '/report': 'Report',
  '/upload': 'Upload',
  '/connections': 'Connections',
  '/settings': 'Settings',
} as const;

export type Section = keyof typeof SECTIONS;

export const RUN_PATH = '/run';
export const LOGOUT_PATH = '/logout';
export const WELCOME_PATH = '/welcome';
export const WELCOME_CURRENCY_PATH = '/welcome/currency';
export const UPLOAD_ANSWER_PATH = '/upload/answer';
export const UPLOAD_AGAIN_PATH = '/upload/again';
export const TEAMS_PACKAGE_PATH = '/renewals-teams.zip';

/** Leaves out the parameters that have no value. */
export function withQuery(path: string, parameters: Record<string, string | number | null | undefined>): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(parameters)) if (value) query.set(name, String(value));
  return query.size > 0 ? `${path}?${query.toString()}` : path;
}

export function billPath(id: string): string {
  return `/bills/${encodeURIComponent(id)}`;
}

export function setupPath(part: string): string {
  return `/setup/${part}`;
}

export function readingPath(connectionId: string): string {
  return `/reading/${connectionId}`;
}

/** The form of a command, for a given bill or with a page to return to. */
export function commandPath(name: string, values: { bill?: string; from?: string } = {}): string {
  return withQuery(`/commands/${encodeURIComponent(name)}`, values);
}

/** Where a form may send the browser afterwards: this site, and nowhere else. */
export function localPath(given: string | null): string {
  return given !== null && /^\/(?!\/)[\w\-./?&=%+*]{0,2000}$/.test(given) ? given : '/';
}
