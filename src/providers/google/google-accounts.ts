import type { Secrets } from '../../platform/secrets/secrets.js';
import type { Grant, MailAccounts } from '../../ports/mail-accounts.js';
import type { AccountOptions, GoogleAccount } from './google-account.js';
import type { GoogleSettings } from './account/oauth-client.js';
import { allows } from './account/scopes.js';

/** Keeps each mailbox's account open, since it holds the access token and counts the quota. */
export function googleAccounts(settings: GoogleSettings, secrets: Secrets, options: AccountOptions): MailAccounts {
  const opened = new Map<string, { sealedToken: string; account: GoogleAccount }>();

  async function accountFor({ sourceId, sealedToken, scopes }: Grant): Promise<GoogleAccount> {
    const { openGoogleAccount } = await import('./google-account.js');
    const known = opened.get(sourceId);
    if (known?.sealedToken === sealedToken) return known.account;
    const account = openGoogleAccount(settings, { refreshToken: secrets.open(sealedToken), scopes }, options);
    opened.set(sourceId, { sealedToken, account });
    return account;
  }

  return {
    mailbox: async (grant) => (await accountFor(grant)).mailbox,
    calendar: async (grant, use) =>
      allows(grant.scopes, use === 'read' ? 'read_calendar' : 'remind') ? (await accountFor(grant)).calendar : null,
  };
}
