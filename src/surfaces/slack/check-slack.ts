import { webApi } from '@slack/bolt';
import { silentLog } from '../../platform/log.js';
import { messageOf } from '../../values/refusal.js';
import type { Check } from '../chat/check.js';
import { appTokenMend, botTokenMend, channelMend, scopesMend, TOKEN_ERRORS } from './mends.js';
import { clientOptions, errorName, type SlackClient, type SlackSettings } from './slack-api.js';
import { slackManifest } from './slack-manifest.js';

const TIMEOUT_MS = 5000;
const SCOPES_CHECK = 'Slack scopes';

function clientFor(settings: SlackSettings, token: string): SlackClient {
  return new webApi.WebClient(token, clientOptions(settings, silentLog, TIMEOUT_MS));
}

function unanswered(name: string, error: unknown): Check {
  return { name, ok: false, detail: `Slack could not be asked (${messageOf(error)}). Cards wait until it answers.` };
}

function checkScopes(granted: readonly string[]): Check {
  const missing = slackManifest(null).oauth_config.scopes.bot.filter((scope) => !granted.includes(scope));
  const ok = missing.length === 0;
  return { name: SCOPES_CHECK, ok, detail: ok ? 'All that are needed are granted.' : scopesMend(missing) };
}

async function checkChannel(client: SlackClient, id: string): Promise<Check> {
  const name = 'Slack channel';
  // Slack posts to a channel's name, but looks one up only by its id.
  if (/^#|^[^A-Z]+$/.test(id))
    return { name, ok: true, detail: `"${id}" is a name. Only an id (C...) can be checked.` };
  let error: string | null;
  try {
    const { channel } = await client.conversations.info({ channel: id });
    error = channel?.is_archived ? 'is_archived' : channel?.is_member === false ? 'not_in_channel' : null;
    if (!error) return { name, ok: true, detail: `Cards go to #${channel?.name ?? id}.` };
  } catch (thrown) {
    error = errorName(thrown);
    if (error === 'missing_scope') return { name, ok: false, detail: scopesMend(['channels:read', 'groups:read']) };
    if (!channelMend(error, id)) return unanswered(name, thrown);
  }
  return { name, ok: false, detail: channelMend(error, id) ?? '' };
}

/** The bot token, its scopes where Slack lists them, and the channel. */
async function checkBot(settings: SlackSettings): Promise<Check[]> {
  const name = 'Slack bot token';
  const client = clientFor(settings, settings.botToken);
  try {
    const { user, team, response_metadata: metadata } = await client.auth.test();
    return [
      { name, ok: true, detail: `Signed in as ${user} in ${team}.` },
      ...(metadata?.scopes ? [checkScopes(metadata.scopes)] : []),
      await checkChannel(client, settings.channel),
    ];
  } catch (thrown) {
    const error = errorName(thrown);
    if (!error || !TOKEN_ERRORS.has(error)) return [unanswered(name, thrown)];
    return [{ name, ok: false, detail: botTokenMend(error) }];
  }
}

/** The token and the channel. A missing scope costs only the feature that needs it, and `doctor` names it. */
export async function checkPosting(settings: SlackSettings): Promise<Check[]> {
  return (await checkBot(settings)).filter(({ name }) => name !== SCOPES_CHECK);
}

async function checkAppToken(settings: SlackSettings, appToken: string): Promise<Check> {
  const name = 'Slack app token';
  try {
    // This only asks for an address. Connecting to it would take presses away from the running service.
    await clientFor(settings, appToken).apps.connections.open();
    return { name, ok: true, detail: 'Socket Mode can connect.' };
  } catch (thrown) {
    const error = errorName(thrown);
    return error ? { name, ok: false, detail: appTokenMend(error) } : unanswered(name, thrown);
  }
}

export async function checkSlack(settings: SlackSettings): Promise<Check[]> {
  const bot = await checkBot(settings);
  return settings.appToken ? [...bot, await checkAppToken(settings, settings.appToken)] : bot;
}

/** Opens Slack's page for a new app with the manifest filled in: for Socket Mode, or for HTTP at `publicUrl`. */
export function slackAppLink(publicUrl: string | null): string {
  const manifest = encodeURIComponent(JSON.stringify(slackManifest(publicUrl)));
  return `https://api.slack.com/apps?new_app=1&manifest_json=${manifest}`;
}
