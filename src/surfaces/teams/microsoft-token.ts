import { z } from 'zod';
import type { Config } from '../../platform/config/config.js';
import { Refusal } from '../../values/refusal.js';

export type TeamsSettings = NonNullable<Config['teams']>;

/** Where tokens come from, and where the keys that sign Teams' requests are listed. */
export interface MicrosoftCloud {
  loginUrl: string;
  metadataUrl: string;
}

export const PUBLIC_CLOUD: MicrosoftCloud = {
  loginUrl: 'https://login.microsoftonline.com',
  metadataUrl: 'https://login.botframework.com/v1/.well-known/openidconfiguration',
};

export const BOT_FRAMEWORK = 'https://api.botframework.com';

const TIMEOUT_MS = 5000;
const RENEW_EARLY_MS = 300_000;

const granted = z.object({ access_token: z.string(), expires_in: z.coerce.number() });
const refused = z.object({ error: z.string(), error_codes: z.array(z.number()).catch([]) });

const WRONG_TENANT = "TEAMS_TENANT_ID. Copy the App Tenant ID from the Azure bot's Configuration page.";

/** By Entra's AADSTS code. */
const MENDS: Record<number, string> = {
  7000215: "TEAMS_APP_PASSWORD. Copy the client secret's value, and not its id.",
  7000222: "TEAMS_APP_PASSWORD, which has expired. Make a new client secret for the bot's app registration.",
  700016:
    "TEAMS_APP_ID in this tenant. Copy the Microsoft App ID and the App Tenant ID from the Azure bot's Configuration page.",
  90002: WRONG_TENANT,
  900023: WRONG_TENANT,
};

/** The bot's own token. It is fetched here because botbuilder's way has no time-out and hides why it was refused. */
export class BotToken {
  private held: { token: string; until: number } | null = null;

  constructor(
    private readonly settings: TeamsSettings,
    private readonly cloud: MicrosoftCloud,
  ) {}

  forget(): void {
    this.held = null;
  }

  /** Throws a `Refusal` for wrong credentials, and any other error for an outage. */
  async get(): Promise<string> {
    if (this.held && Date.now() < this.held.until) return this.held.token;
    const { appId, appPassword, tenantId } = this.settings;
    const response = await fetch(`${this.cloud.loginUrl}/${encodeURIComponent(tenantId)}/oauth2/v2.0/token`, {
      method: 'POST',
      body: new URLSearchParams({
        grant_type: 'client_credentials',
        client_id: appId,
        client_secret: appPassword,
        scope: `${BOT_FRAMEWORK}/.default`,
      }),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const body: unknown = await response.json().catch(() => null);
    const { data: refusal } = refused.safeParse(body);
    if (refusal && (response.status === 400 || response.status === 401)) {
      const mend = refusal.error_codes.map((code) => MENDS[code]).find(Boolean);
      throw new Refusal(
        `Microsoft refuses ${mend ?? `TEAMS_APP_ID, TEAMS_APP_PASSWORD or TEAMS_TENANT_ID (${refusal.error}).`}`,
      );
    }
    const { data: grant } = granted.safeParse(body);
    if (!grant) throw new Error(`Microsoft's sign-in answered ${response.status}.`);
    this.held = { token: grant.access_token, until: Date.now() + grant.expires_in * 1000 - RENEW_EARLY_MS };
    return grant.access_token;
  }
}
