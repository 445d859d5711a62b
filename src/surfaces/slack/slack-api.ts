import { LogLevel, webApi, type Logger } from '@slack/bolt';
import type { Config } from '../../platform/config/config.js';
import type { Log } from '../../platform/log.js';
import { isLoopback } from '../../platform/http/loopback.js';

export type SlackSettings = NonNullable<Config['slack']>;
export type SlackClient = webApi.WebClient;

const TIMEOUT_MS = 10_000;

/** The SDK's own lines are only for debugging: what matters is logged where it is handled. Its debug lines hold whole messages. */
export function sdkLogger(log: Log): Logger {
  const write = (...parts: unknown[]): void => log.debug(`Slack: ${parts.map(String).join(' ')}`);
  const drop = (): void => {};
  return {
    debug: drop,
    info: drop,
    warn: write,
    error: write,
    setLevel: drop,
    setName: drop,
    getLevel: () => LogLevel.WARN,
  };
}

/** By default the SDK never times out and retries for half an hour, which would double a card. The outbox retries instead. */
export function clientOptions(
  { apiUrl }: SlackSettings,
  log: Log,
  timeout: number = TIMEOUT_MS,
): webApi.WebClientOptions {
  return {
    slackApiUrl: apiUrl ?? 'https://slack.com/api/',
    timeout,
    retryConfig: { retries: 0 },
    rejectRateLimitedCalls: true,
    logger: sdkLogger(log),
  };
}

/** Slack's own name for a failure, such as `channel_not_found`. Null for an outage. */
export function errorName(error: unknown): string | null {
  return error instanceof webApi.WebAPIPlatformError ? error.data.error : null;
}

/** Whether an address from a payload is on `host` at Slack, or at the configured API root. Nothing else is ever called. */
export function isSlackAddress({ apiUrl }: SlackSettings, address: string, host: string): boolean {
  const url = URL.parse(address);
  const root = apiUrl ? new URL(apiUrl) : null;
  if (!url) return false;
  if (url.origin === root?.origin) return true;
  return url.origin === `https://${host}` && !(root && isLoopback(root.hostname));
}
