import { z } from 'zod';
import { isCalendarDate } from '../../values/dates.js';
import { isLoopback } from '../http/loopback.js';
import { LOG_LEVELS } from '../log.js';
import { neverLog } from '../redact.js';

// Each message follows the name of its variable. None repeats a value, which may be a secret in the wrong place.

const MIN_KEY_LENGTH = 16;
const INSTANT = /^\d{4}-\d{2}-\d{2}(T\d{2}:\d{2}(:\d{2}(\.\d{1,9})?)?(Z|[+-]\d{2}:?\d{2}))?$/;

/** A public address must be one: the page's links, its cookie and the origin guard all assume the root. */
export function isBareOrigin({ href, origin }: URL): boolean {
  return href === `${origin}/`;
}

const text = z.string();
const secret = text.check(({ value }) => neverLog(value));
const url = text.refine((value) => /^https?:\/\//i.test(value) && URL.canParse(value), {
  error: 'must be a full address that starts with https:// or http://.',
  abort: true,
});
const flag = z.stringbool({ truthy: ['true'], falsy: ['false'], error: 'must be one of true, false.' });

function matching(pattern: RegExp, shape: string): z.ZodString {
  return text.regex(pattern, `must be ${shape}.`);
}

function number(kind: 'number' | 'whole number', min: number, max: number): z.ZodType<number, string> {
  const error = `must be a ${kind} from ${min} to ${max}.`;
  const digits = text.regex(kind === 'number' ? /^\d+(\.\d+)?$/ : /^\d+$/, error);
  return digits.transform(Number).refine((value) => value >= min && value <= max, error);
}

/** Every variable that is read. `.env.example` explains them. */
export const VARIABLES = z
  .object({
    RENEWALS_DATA_DIR: text,
    DATABASE_URL: matching(
      /^postgres(ql)?:\/\//,
      'a postgresql://user:password@host/database address. Unset it to use SQLite in RENEWALS_DATA_DIR',
    ).refine(
      (value) => !/[?&]schema=(?!public(&|$))/.test(value),
      'names a schema, but only "public" is used. Give Renewals a database of its own.',
    ),
    RENEWALS_DAILY_BACKUP: flag,
    PORT: number('whole number', 0, 65_535),
    HOST: matching(
      /^([\w.-]+|[\da-f.]*:[\da-f.]*:[\da-f:.]*)$/i,
      'an address with no port, such as 127.0.0.1 or 0.0.0.0',
    ),
    RENEWALS_PUBLIC_URL: url.refine(
      (value) => isBareOrigin(new URL(value)),
      'must have no path. Give Renewals a host name of its own, such as https://renewals.example.com.',
    ),
    RENEWALS_MEMBER: text,
    RENEWALS_SECRET_KEY: secret.min(
      MIN_KEY_LENGTH,
      `must have at least ${MIN_KEY_LENGTH} characters. Make one with: openssl rand -base64 32`,
    ),
    RENEWALS_NEW_SECRET_KEY: secret,
    RENEWALS_NOW: text.refine(
      (value) => INSTANT.test(value) && isCalendarDate(value.slice(0, 10)) && !Number.isNaN(Date.parse(value)),
      'must be an ISO instant with its zone, such as 2026-03-01T09:00:00Z.',
    ),
    RENEWALS_LOG_LEVEL: text.toLowerCase().pipe(z.enum(LOG_LEVELS, `must be one of ${LOG_LEVELS.join(', ')}.`)),
    RENEWALS_HEARTBEAT_URL: url,
    RENEWALS_POLL_SECONDS: number('number', 0.1, 86_400),
    RENEWALS_LOCAL_HOSTS: matching(
      /^[\w.:[\], -]+$/,
      'host names or addresses with commas between them, such as 127.0.0.1,cloud.home.arpa:8443',
    ),

    SLACK_BOT_TOKEN: secret.regex(/^(?!xapp-)/, 'holds an app token. The bot token starts with xoxb-.'),
    SLACK_APP_TOKEN: secret.regex(/^(?!xoxb-)/, 'holds a bot token. The app token starts with xapp-.'),
    SLACK_SIGNING_SECRET: secret,
    SLACK_CHANNEL: text,
    SLACK_API_URL: url,

    TEAMS_APP_ID: text,
    TEAMS_APP_PASSWORD: secret,
    TEAMS_TENANT_ID: text,
    TEAMS_LOCAL: flag,

    GOOGLE_CLIENT_ID: text,
    GOOGLE_CLIENT_SECRET: secret,
    GOOGLE_API_URL: url,
    GOOGLE_APPLICATION_CREDENTIALS: text,
    GMAIL_QUOTA_PER_MINUTE: number('whole number', 1000, 1_000_000_000),
    PUBSUB_TOPIC: matching(/^projects\/[^/\s]+\/topics\/[^/\s]+$/, 'a full name: projects/PROJECT/topics/NAME'),
    PUBSUB_SUBSCRIPTION: matching(
      /^projects\/[^/\s]+\/subscriptions\/[^/\s]+$/,
      'a full name: projects/PROJECT/subscriptions/NAME',
    ),
    PUBSUB_PUSH_SERVICE_ACCOUNT: matching(/^[^@\s]+@[^@\s]+$/, "the service account's email address"),
    PUBSUB_EMULATOR_HOST: text,

    MICROSOFT_CLIENT_ID: text,
    MICROSOFT_TENANT_ID: matching(/^[\w.-]+$/, "the directory's id or domain"),
    MICROSOFT_API_URL: url,

    ECB_API_URL: url,

    ANTHROPIC_API_KEY: secret,
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_WORKSPACE_ID: matching(/^[\w-]+$/, 'an id such as wrkspc_01AbC'),
    RENEWALS_MODEL: text,

    RENEWALS_LOCAL_MODEL_URL: url,
    RENEWALS_LOCAL_MODEL: text,
    RENEWALS_LOCAL_MODEL_KEY: secret,
  })
  .partial();

export type Variables = z.output<typeof VARIABLES>;
type Name = keyof Variables;

/** What is wrong among several variables, as opposed to with one. */
export function missingOrAtOdds(given: Partial<Record<Name, string>>): string[] {
  const problems: string[] = [];
  const has = (...names: Name[]): boolean => names.some((name) => given[name]);
  const need = (name: Name, mend: string): unknown => has(name) || problems.push(`${name} is missing. ${mend}`);

  if (has('SLACK_BOT_TOKEN', 'SLACK_CHANNEL', 'SLACK_APP_TOKEN', 'SLACK_SIGNING_SECRET')) {
    need('SLACK_BOT_TOKEN', 'Copy the xoxb- token from OAuth & Permissions in your Slack app.');
    need('SLACK_CHANNEL', "Copy the channel's id (C...) from the foot of its details in Slack.");
    if (!has('SLACK_APP_TOKEN', 'SLACK_SIGNING_SECRET'))
      problems.push(
        "SLACK_APP_TOKEN (Socket Mode) or SLACK_SIGNING_SECRET (HTTP) is missing. Both are on your Slack app's Basic Information page.",
      );
  }
  // An emulator needs no credentials.
  if (given.TEAMS_LOCAL?.toLowerCase() === 'true') {
    if (given.HOST && !isLoopback(given.HOST))
      problems.push('TEAMS_LOCAL turns authentication off, so HOST must be a loopback address. Unset one of them.');
  } else if (has('TEAMS_APP_ID', 'TEAMS_APP_PASSWORD', 'TEAMS_TENANT_ID')) {
    need('TEAMS_APP_ID', "Copy the Microsoft App ID from the Azure bot's Configuration page.");
    need('TEAMS_APP_PASSWORD', "Make a client secret for the bot's app registration, and copy its value.");
    need('TEAMS_TENANT_ID', "Copy the App Tenant ID from the Azure bot's Configuration page.");
  }
  if (has('GOOGLE_CLIENT_ID', 'GOOGLE_CLIENT_SECRET', 'PUBSUB_TOPIC')) {
    const mend = 'Copy it from your OAuth client, under Credentials in the Google Cloud console.';
    need('GOOGLE_CLIENT_ID', mend);
    need('GOOGLE_CLIENT_SECRET', mend);
  }
  if (has('RENEWALS_LOCAL_MODEL_URL', 'RENEWALS_LOCAL_MODEL')) {
    need('RENEWALS_LOCAL_MODEL_URL', "Give the server's address, such as http://127.0.0.1:11434/v1 for Ollama.");
    need('RENEWALS_LOCAL_MODEL', 'Give the name under which the server lists the model.');
  }
  if (has('PUBSUB_SUBSCRIPTION', 'PUBSUB_PUSH_SERVICE_ACCOUNT'))
    need('PUBSUB_TOPIC', 'Name the topic that Gmail publishes to: projects/PROJECT/topics/NAME.');
  else if (has('PUBSUB_TOPIC'))
    problems.push(
      'PUBSUB_SUBSCRIPTION (pull) or PUBSUB_PUSH_SERVICE_ACCOUNT (push) is missing. Set one, or unset PUBSUB_TOPIC to poll instead.',
    );
  return problems;
}
