import { Refusal } from '../../values/refusal.js';
import { chooseDataFolder } from '../files/data-folder.js';
import { readEnvFile } from './env-file.js';
import type { LogLevel } from '../log.js';
import { missingOrAtOdds, VARIABLES, type Variables } from './variables.js';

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
  /** A stand-in for the ECB. */
  ecbApiUrl: string | null;
  /** Hosts on this machine or its network that a member may connect from the page. */
  localHosts: string[];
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
  microsoft: null | { clientId: string; tenantId: string | null; apiUrl: string | null };
  pubsub: null | {
    topic: string;
    subscription: string | null;
    pushServiceAccount: string | null;
    emulatorHost: string | null;
    /** A service account's key. Google's library would not see it in .env by itself. */
    keyFile: string | null;
  };
  claude: null | { apiKey: string; model: string; baseUrl: string | null; workspaceId: string | null };
  /** `url` is what `/chat/completions` follows. */
  localModel: null | { url: string; model: string; apiKey: string | null; isFromPage: boolean };
  /** The variables behind all this: those of the environment and `.env`, and those that were given on the page. */
  variables: { environment: Record<string, string>; page: Record<string, string> };
}

/** Each problem starts with the name of its variable. */
export class WrongSettings extends Refusal {
  constructor(readonly problems: string[]) {
    super(['Mend these settings, in the environment or in .env:', ...problems].join('\n  - '));
  }
}

/** Reads `env` over the `.env` file, and refuses with every wrong or missing variable at once. */
export function loadConfig(env: NodeJS.ProcessEnv = process.env, envFile: string = '.env'): Config {
  return configFrom({ ...readEnvFile(envFile), ...env });
}

function checkedVariables(env: NodeJS.ProcessEnv): Variables {
  // An empty variable counts as unset.
  const given = Object.fromEntries(Object.entries(env).map(([name, value]) => [name, value?.trim() || undefined]));
  const { data, error } = VARIABLES.safeParse(given);
  const wrong = error?.issues.map(({ path, message }) => `${path.join()} ${message}`) ?? [];
  const problems = [...wrong, ...missingOrAtOdds(given)];
  if (!data || problems.length > 0) throw new WrongSettings(problems);
  return data;
}

/** Those that are ours, and not empty. */
export function setVariables(env: NodeJS.ProcessEnv): Record<string, string> {
  return Object.fromEntries(
    Object.entries(env).flatMap(([name, value]) =>
      name in VARIABLES.shape && value?.trim() ? [[name, value.trim()]] : [],
    ),
  );
}

/** `page` must hold nothing that `env` sets. */
export function configFrom(env: NodeJS.ProcessEnv, page: Record<string, string> = {}): Config {
  const given = checkedVariables({ ...env, ...page });
  return {
    dataDir: chooseDataFolder(given.RENEWALS_DATA_DIR ?? null, env),
    databaseUrl: given.DATABASE_URL ?? null,
    dailyBackup: given.RENEWALS_DAILY_BACKUP ?? true,
    port: given.PORT ?? 3000,
    host: given.HOST ?? '127.0.0.1',
    publicUrl: given.RENEWALS_PUBLIC_URL?.replace(/\/$/, '') ?? null,
    member: given.RENEWALS_MEMBER ?? null,
    secretKey: given.RENEWALS_SECRET_KEY ?? null,
    newSecretKey: given.RENEWALS_NEW_SECRET_KEY ?? null,
    now: given.RENEWALS_NOW ? new Date(given.RENEWALS_NOW) : null,
    logLevel: given.RENEWALS_LOG_LEVEL ?? 'info',
    heartbeatUrl: given.RENEWALS_HEARTBEAT_URL ?? null,
    pollSeconds: given.RENEWALS_POLL_SECONDS ?? 60,
    ecbApiUrl: given.ECB_API_URL ?? null,
    localHosts: given.RENEWALS_LOCAL_HOSTS?.match(/[^\s,]+/g) ?? [],
    gmailQuotaPerMinute: given.GMAIL_QUOTA_PER_MINUTE ?? null,
    slack: slackOf(given),
    teams: teamsOf(given),
    google: googleOf(given),
    microsoft: microsoftOf(given),
    pubsub: pubsubOf(given),
    claude: claudeOf(given),
    localModel: localModelOf(given, 'RENEWALS_LOCAL_MODEL_URL' in page),
    variables: { environment: setVariables(env), page },
  };
}

function slackOf(given: Variables): Config['slack'] {
  if (!given.SLACK_BOT_TOKEN || !given.SLACK_CHANNEL) return null;
  return {
    botToken: given.SLACK_BOT_TOKEN,
    channel: given.SLACK_CHANNEL,
    appToken: given.SLACK_APP_TOKEN ?? null,
    signingSecret: given.SLACK_SIGNING_SECRET ?? null,
    apiUrl: given.SLACK_API_URL ?? null,
  };
}

function teamsOf(given: Variables): Config['teams'] {
  if (!given.TEAMS_LOCAL && !given.TEAMS_APP_ID) return null;
  return {
    appId: given.TEAMS_APP_ID ?? '',
    appPassword: given.TEAMS_APP_PASSWORD ?? '',
    tenantId: given.TEAMS_TENANT_ID ?? '',
    local: given.TEAMS_LOCAL ?? false,
  };
}

function googleOf(given: Variables): Config['google'] {
  const { GOOGLE_CLIENT_ID: clientId, GOOGLE_CLIENT_SECRET: clientSecret } = given;
  return clientId && clientSecret ? { clientId, clientSecret, apiUrl: given.GOOGLE_API_URL ?? null } : null;
}

function microsoftOf(given: Variables): Config['microsoft'] {
  const { MICROSOFT_CLIENT_ID: clientId, MICROSOFT_TENANT_ID: tenantId = null } = given;
  return clientId ? { clientId, tenantId, apiUrl: given.MICROSOFT_API_URL?.replace(/\/$/, '') ?? null } : null;
}

function pubsubOf(given: Variables): Config['pubsub'] {
  if (!given.PUBSUB_TOPIC) return null;
  return {
    topic: given.PUBSUB_TOPIC,
    subscription: given.PUBSUB_SUBSCRIPTION ?? null,
    pushServiceAccount: given.PUBSUB_PUSH_SERVICE_ACCOUNT ?? null,
    emulatorHost: given.PUBSUB_EMULATOR_HOST ?? null,
    keyFile: given.GOOGLE_APPLICATION_CREDENTIALS ?? null,
  };
}

function localModelOf(given: Variables, isFromPage: boolean): Config['localModel'] {
  const { RENEWALS_LOCAL_MODEL_URL: address, RENEWALS_LOCAL_MODEL: model } = given;
  if (!address || !model) return null;
  const { origin, pathname } = new URL(address);
  const path = pathname.replace(/(?:\/chat\/completions)?\/?$/, '') || '/v1';
  return { url: `${origin}${path}`, model, apiKey: given.RENEWALS_LOCAL_MODEL_KEY ?? null, isFromPage };
}

function claudeOf(given: Variables): Config['claude'] {
  if (!given.ANTHROPIC_API_KEY) return null;
  return {
    apiKey: given.ANTHROPIC_API_KEY,
    model: given.RENEWALS_MODEL ?? 'claude-haiku-5-5',
    baseUrl: given.ANTHROPIC_BASE_URL ?? null,
    workspaceId: given.ANTHROPIC_WORKSPACE_ID ?? null,
  };
}
