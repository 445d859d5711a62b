import { CardFactory, ConfigurationBotFrameworkAuthentication, type Activity } from 'botbuilder';
import { ClaimsIdentity, type ConnectorClient, type ServiceClientCredentialsFactory } from 'botframework-connector';
import { z } from 'zod';
import { oneLine } from '../chat/literal-text.js';
import { RateLimited } from '../chat/rate-limited.js';
import type { Account, Incoming } from './activity.js';
import type { AdaptiveCard } from './adaptive-card.js';
import type { Address } from './addresses.js';
import { BOT_FRAMEWORK, BotToken, type MicrosoftCloud, type TeamsSettings } from './microsoft-token.js';
import { withoutMarkdown } from './teams-text.js';

const TIMEOUT_MS = 10_000;

export interface Outgoing {
  /** For the notification. */
  title: string;
  card: AdaptiveCard;
}

const restError = z.object({
  statusCode: z.number(),
  response: z
    .object({ bodyAsText: z.string().nullish(), headers: z.custom<{ get(name: string): string | undefined }>() })
    .optional(),
});

/** The Bot Connector's answer to a call that it did not carry out. */
export class ConnectorRefusal extends Error {
  constructor(
    readonly status: number,
    readonly code: string | null,
  ) {
    super(`Teams answered ${status}${code ? ` (${code})` : ''}.`);
  }
}

/** The exact cause may be a `subCode`, in JSON that is itself a string in the body. */
function codeIn(body: string): string | null {
  const found = /subCode\\*"\s*:\s*\\*"(\w{1,80})/.exec(body) ?? /"code"\s*:\s*"(\w{1,80})"/.exec(body);
  return found?.[1] ?? null;
}

function translated(error: unknown): unknown {
  const { data } = restError.safeParse(error);
  if (!data) return error;
  if (data.statusCode === 429)
    return new RateLimited('Teams', (Number(data.response?.headers.get('retry-after')) || 2) * 1000);
  return new ConnectorRefusal(data.statusCode, codeIn(data.response?.bodyAsText ?? ''));
}

function activityOf({ title, card }: Outgoing): Partial<Activity> {
  // With `text` as well, Teams would make two messages of it, and refuse to update them.
  return {
    type: 'message',
    summary: withoutMarkdown(oneLine(title, 200)),
    attachments: [CardFactory.adaptiveCard(card)],
  };
}

/** All that is asked of botbuilder: whether a request is from Teams, and calls to the Bot Connector. */
export class Connector {
  private readonly token: BotToken;
  private readonly authentication: ConfigurationBotFrameworkAuthentication;

  constructor(
    private readonly settings: TeamsSettings,
    cloud: MicrosoftCloud,
  ) {
    const token = new BotToken(settings, cloud);
    this.token = token;
    const credentials: ServiceClientCredentialsFactory = {
      isValidAppId: (appId) => Promise.resolve(appId === settings.appId),
      isAuthenticationDisabled: () => Promise.resolve(settings.local),
      createCredentials: () =>
        Promise.resolve({
          async signRequest(request) {
            if (!settings.local) request.headers.set('authorization', `Bearer ${await token.get()}`);
            return request;
          },
        }),
    };
    this.authentication = new ConfigurationBotFrameworkAuthentication(
      {
        ToChannelFromBotLoginUrl: cloud.loginUrl,
        ToChannelFromBotOAuthScope: BOT_FRAMEWORK,
        ToBotFromChannelTokenIssuer: BOT_FRAMEWORK,
        ToBotFromChannelOpenIdMetadataUrl: cloud.metadataUrl,
        // The kinds of token that an emulator or another bot presents then find no key, and are refused.
        ToBotFromEmulatorOpenIdMetadataUrl: cloud.metadataUrl,
      },
      credentials,
    );
  }

  /** Throws unless the Bot Framework signed the token for this bot and this service address. */
  async authenticate({ channelId, serviceUrl }: Incoming, authorization: string): Promise<void> {
    // The check reads these two fields alone.
    await this.authentication.authenticateRequest({ channelId, serviceUrl } as Activity, authorization);
  }

  /** Gives the new activity's id. */
  async send({ serviceUrl, conversationId }: Address, message: Outgoing): Promise<string> {
    const sent = await this.call(serviceUrl, (api, options) =>
      api.sendToConversation(conversationId, activityOf(message), options),
    );
    return sent.id;
  }

  async update({ serviceUrl, conversationId }: Address, id: string, message: Outgoing): Promise<void> {
    await this.call(serviceUrl, (api, options) =>
      api.updateActivity(conversationId, id, { ...activityOf(message), id }, options),
    );
  }

  /** The chat with a person, who is known from `near`. */
  async openChat(near: Address, userId: string): Promise<Address> {
    const { serviceUrl, tenantId, botId } = near;
    const parameters = {
      isGroup: false,
      bot: { id: botId ?? `28:${this.settings.appId}`, name: 'Renewals' },
      members: [{ id: userId, name: '' }],
      tenantId,
      channelData: { tenant: { id: tenantId } },
    };
    const { id } = await this.call(serviceUrl, (api, options) => api.createConversation(parameters, options));
    return { serviceUrl, conversationId: id, tenantId, botId };
  }

  memberOf({ serviceUrl, conversationId }: Address, userId: string): Promise<Account> {
    return this.call(serviceUrl, (api, options) => api.getConversationMember(conversationId, userId, options));
  }

  private async call<T>(
    serviceUrl: string,
    request: (api: ConnectorClient['conversations'], options: { abortSignal: AbortSignal }) => Promise<T>,
  ): Promise<T> {
    const identity = new ClaimsIdentity([{ type: 'aud', value: this.settings.appId }]);
    const connector = await this.authentication.createConnectorFactory(identity).create(serviceUrl, BOT_FRAMEWORK);
    // The SDK would repeat a post whose reply was lost, and has no option against it. The outbox retries instead.
    connector['client'].pipeline.removePolicy({ phase: 'Retry' });
    try {
      return await request(connector.conversations, { abortSignal: AbortSignal.timeout(TIMEOUT_MS) });
    } catch (error) {
      const fault = translated(error);
      if (!(fault instanceof ConnectorRefusal) || fault.status !== 401) throw fault;
      this.token.forget();
      throw new Error(
        "Teams refuses the bot's token (401). Check that the Azure bot is Single Tenant, with TEAMS_APP_ID and TEAMS_TENANT_ID.",
        { cause: error },
      );
    }
  }
}
