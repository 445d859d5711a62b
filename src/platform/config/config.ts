import { Refusal } from '../../values/refusal.js';
import { chooseDataFolder } from '../files/data-folder.js';
import { Environment, readEnvFile } from './environment.js';
import { LOG_LEVELS, type LogLevel } from '../log.js';
import { isLoopback } from '../http/loopback.js';

export interface Config {
  dataDir: string;
  /** Null for SQLite in the data folder. */
  databaseUrl: string | null;
  dailyBackup: boolean;
  port: number;
  host: string;
  /** With no slash at its end. */
  publicUrl: string | null;
  /** Who acts in a terminal where `--as` is not given. */
  member: string | null;
  secretKey: string | null;
  /** For `key rotate`. A flag would leave it in the shell's history and the list of processes. */
  newSecretKey: string | null;
  now: Date | null;
  logLevel: LogLevel;
  heartbeatUrl: string | null;
  pollSeconds: number;
  /** Gmail's quota units for one mailbox. Null for the default of a new Google Cloud project. */
  gmailQuotaPerMinute: number | null;
  slack: null | {
    botToken: string;
    channel: string;
    appToken: string | null;
    signingSecret: string | null;
    apiUrl: string | null;
  };
  teams: null | { appId: string; appPassword: string; tenantId: string; local: boolean };
  google: null | { clientId: string; clientSecret: string; apiUrl: string | null };
  pubsub: null | {
    topic: string;
    subscription: string | null;
    pushServiceAccount: string | null;
    emulatorHost: string | null;
    /** A service account's key. Google's library would not see it in .env by itself. */
    keyFile: string | null;
  };
  claude: null | { apiKey: string; model: string; baseUrl: string | null; workspaceId: string | null };
}

const MIN_KEY_LENGTH = 16;

/** Each problem starts with the name of its variable. */
export class WrongSettings extends Refusal {
  constructor(readonly problems: string[]) {
    super(['Mend these settings, in the environment or in .env:', ...problems].join('\n  - '));
  }
}

/** A public address must be one: the page's links, its cookie and the origin guard all assume the root. */
export function isBareOrigin({ href, origin }: URL): boolean {
  return href === `${origin}/`;
}

/** Reads `env` over the `.env` file, and refuses with every wrong or missing variable at once. */
export function loadConfig(env: NodeJS.ProcessEnv = process.env, envFile: string = '.env'): Config {
  return configFrom({ ...readEnvFile(envFile), ...env });
}

export function configFrom(env: NodeJS.ProcessEnv): Config {
  const variables = new Environment(env);
  const host =
    variables.matching(
      'HOST',
      /^([\w.-]+|[\da-f.]*:[\da-f.]*:[\da-f:.]*)$/i,
      'an address with no port, such as 127.0.0.1 or 0.0.0.0',
    ) ?? '127.0.0.1';
  const config: Config = {
    dataDir: chooseDataFolder(variables.text('RENEWALS_DATA_DIR'), env),
    databaseUrl: variables.matching(
      'DATABASE_URL',
      /^postgres(ql)?:\/\//,
      'a postgresql://user:password@host/database address. Unset it to use SQLite in RENEWALS_DATA_DIR',
    ),
    dailyBackup: variables.oneOf('RENEWALS_DAILY_BACKUP', ['true', 'false']) !== 'false',
    port: variables.number('PORT', { min: 0, max: 65_535, whole: true }) ?? 3000,
    host,
    publicUrl: variables.url('RENEWALS_PUBLIC_URL')?.replace(/\/$/, '') ?? null,
    member: variables.text('RENEWALS_MEMBER'),
    secretKey: variables.secret('RENEWALS_SECRET_KEY'),
    newSecretKey: variables.secret('RENEWALS_NEW_SECRET_KEY'),
    now: variables.instant('RENEWALS_NOW'),
    logLevel: variables.oneOf('RENEWALS_LOG_LEVEL', LOG_LEVELS) ?? 'info',
    heartbeatUrl: variables.url('RENEWALS_HEARTBEAT_URL'),
    pollSeconds: variables.number('RENEWALS_POLL_SECONDS', { min: 0.1, max: 86_400, whole: false }) ?? 60,
    gmailQuotaPerMinute: variables.number('GMAIL_QUOTA_PER_MINUTE', { min: 1000, max: 1_000_000_000, whole: true }),
    slack: readSlack(variables),
    teams: readTeams(variables, host),
    google: readGoogle(variables),
    pubsub: readPubsub(variables),
    claude: readClaude(variables),
  };
  if (config.secretKey && config.secretKey.length < MIN_KEY_LENGTH) {
    variables.reject(
      'RENEWALS_SECRET_KEY',
      `must have at least ${MIN_KEY_LENGTH} characters. Make one with: openssl rand -base64 32`,
    );
  }
  if (config.publicUrl && !isBareOrigin(new URL(config.publicUrl))) {
    variables.reject(
      'RENEWALS_PUBLIC_URL',
      'must have no path. Give Renewals a host name of its own, such as https://renewals.example.com.',
    );
  }
  if (config.databaseUrl && /[?&]schema=(?!public(&|$))/.test(config.databaseUrl)) {
    variables.reject('DATABASE_URL', 'names a schema, but only "public" is used. Give Renewals a database of its own.');
  }
  if (variables.problems.length > 0) throw new WrongSettings(variables.problems);
  return config;
}

function readSlack(variables: Environment): Config['slack'] {
  const apiUrl = variables.url('SLACK_API_URL');
  if (!variables.hasAny('SLACK_BOT_TOKEN', 'SLACK_CHANNEL', 'SLACK_APP_TOKEN', 'SLACK_SIGNING_SECRET')) return null;
  const botToken = variables.requiredSecret(
    'SLACK_BOT_TOKEN',
    'Copy the xoxb- token from OAuth & Permissions in your Slack app.',
  );
  const channel = variables.required(
    'SLACK_CHANNEL',
    "Copy the channel's id (C...) from the foot of its details in Slack.",
  );
  const appToken = variables.secret('SLACK_APP_TOKEN');
  const signingSecret = variables.secret('SLACK_SIGNING_SECRET');
  if (!appToken && !signingSecret) {
    variables.reject(
      'SLACK_APP_TOKEN',
      "(Socket Mode) or SLACK_SIGNING_SECRET (HTTP) is missing. Both are on your Slack app's Basic Information page.",
    );
  }
  if (botToken.startsWith('xapp-'))
    variables.reject('SLACK_BOT_TOKEN', 'holds an app token. The bot token starts with xoxb-.');
  if (appToken?.startsWith('xoxb-'))
    variables.reject('SLACK_APP_TOKEN', 'holds a bot token. The app token starts with xapp-.');
  return { botToken, channel, appToken, signingSecret, apiUrl };
}

function readTeams(variables: Environment, host: string): Config['teams'] {
  const local = variables.oneOf('TEAMS_LOCAL', ['true', 'false']) === 'true';
  if (local && !isLoopback(host)) {
    variables.reject('TEAMS_LOCAL', 'turns authentication off, so HOST must be a loopback address. Unset one of them.');
  }
  if (!local && !variables.hasAny('TEAMS_APP_ID', 'TEAMS_APP_PASSWORD', 'TEAMS_TENANT_ID')) return null;
  // An emulator needs no credentials.
  const credential = (name: string, mend: string): string =>
    local ? (variables.text(name) ?? '') : variables.required(name, mend);
  return {
    appId: credential('TEAMS_APP_ID', "Copy the Microsoft App ID from the Azure bot's Configuration page."),
    appPassword:
      variables.secret('TEAMS_APP_PASSWORD') ??
      credential('TEAMS_APP_PASSWORD', "Make a client secret for the bot's app registration, and copy its value."),
    tenantId: credential('TEAMS_TENANT_ID', "Copy the App Tenant ID from the Azure bot's Configuration page."),
    local,
  };
}

function readGoogle(variables: Environment): Config['google'] {
  const apiUrl = variables.url('GOOGLE_API_URL');
  if (!variables.hasAny('GOOGLE_CLIENT_ID', 'GOOGLE_CLIENT_SECRET', 'PUBSUB_TOPIC')) return null;
  const mend = 'Copy it from your OAuth client, under Credentials in the Google Cloud console.';
  return {
    clientId: variables.required('GOOGLE_CLIENT_ID', mend),
    clientSecret: variables.requiredSecret('GOOGLE_CLIENT_SECRET', mend),
    apiUrl,
  };
}

function readPubsub(variables: Environment): Config['pubsub'] {
  if (!variables.hasAny('PUBSUB_TOPIC', 'PUBSUB_SUBSCRIPTION', 'PUBSUB_PUSH_SERVICE_ACCOUNT')) return null;
  const topic = variables.required(
    'PUBSUB_TOPIC',
    'Name the topic that Gmail publishes to: projects/PROJECT/topics/NAME.',
  );
  variables.matching(
    'PUBSUB_TOPIC',
    /^projects\/[^/\s]+\/topics\/[^/\s]+$/,
    'a full name: projects/PROJECT/topics/NAME',
  );
  if (!variables.hasAny('PUBSUB_SUBSCRIPTION', 'PUBSUB_PUSH_SERVICE_ACCOUNT')) {
    variables.reject(
      'PUBSUB_SUBSCRIPTION',
      '(pull) or PUBSUB_PUSH_SERVICE_ACCOUNT (push) is missing. Set one, or unset PUBSUB_TOPIC to poll instead.',
    );
  }
  return {
    topic,
    subscription: variables.matching(
      'PUBSUB_SUBSCRIPTION',
      /^projects\/[^/\s]+\/subscriptions\/[^/\s]+$/,
      'a full name: projects/PROJECT/subscriptions/NAME',
    ),
    pushServiceAccount: variables.matching(
      'PUBSUB_PUSH_SERVICE_ACCOUNT',
      /^[^@\s]+@[^@\s]+$/,
      "the service account's email address",
    ),
    emulatorHost: variables.text('PUBSUB_EMULATOR_HOST'),
    keyFile: variables.text('GOOGLE_APPLICATION_CREDENTIALS'),
  };
}

function readClaude(variables: Environment): Config['claude'] {
  const baseUrl = variables.url('ANTHROPIC_BASE_URL');
  const apiKey = variables.secret('ANTHROPIC_API_KEY');
  const workspaceId = variables.matching('ANTHROPIC_WORKSPACE_ID', /^[\w-]+$/, 'an id such as wrkspc_01AbC');
  return apiKey
    ? { apiKey, model: variables.text('RENEWALS_MODEL') ?? 'claude-haiku-5-5', baseUrl, workspaceId }
    : null;
}
