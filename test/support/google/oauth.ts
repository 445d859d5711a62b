import { createHash, randomBytes } from 'node:crypto';
import type { Reply } from './faults.js';

export const CLIENT = { clientId: 'renewals.apps.google.example', clientSecret: 'stand-in-secret' };

interface Grant {
  address: string;
  scopes: string;
}

const secret = (kind: string) => `${kind}-${randomBytes(16).toString('hex')}`;
const refuse = (status: number, error: string, error_description: string): Reply => ({
  status,
  body: { error, error_description },
});

export class OAuth {
  private readonly codes = new Map<string, Grant & { request: URLSearchParams }>();
  private readonly refreshTokens = new Map<string, Grant>();
  readonly accessTokens = new Map<string, Grant>();

  grant(address: string, scopes: string, refreshToken = secret('refresh')) {
    this.refreshTokens.set(refreshToken, { address, scopes });
    return { refreshToken, scopes };
  }

  /** As at Google, every token of the account goes. */
  revoke(address: string) {
    for (const tokens of [this.refreshTokens, this.accessTokens]) {
      for (const [token, grant] of tokens) if (grant.address === address) tokens.delete(token);
    }
  }

  isGranted(address: string) {
    return [...this.refreshTokens.values()].some((grant) => grant.address === address);
  }

  /** What the person does at the consent screen comes as `login_hint`, `withhold` and `deny`. */
  consent(request: URLSearchParams, defaultAddress: string): Reply {
    if (request.get('client_id') !== CLIENT.clientId) return refuse(401, 'invalid_client', 'No such client.');
    const target = new URL(request.get('redirect_uri') ?? '');
    target.searchParams.set('state', request.get('state') ?? '');
    if (request.has('deny')) {
      target.searchParams.set('error', 'access_denied');
    } else {
      const code = `4/${secret('code')}`;
      const scopes = (request.get('scope') ?? '')
        .split(' ')
        .filter((scope) => !request.getAll('withhold').some((withheld) => scope.endsWith(withheld)))
        .join(' ');
      this.codes.set(code, { address: request.get('login_hint') ?? defaultAddress, scopes, request });
      target.searchParams.set('code', code);
    }
    return { status: 302, headers: { location: target.href } };
  }

  token(form: URLSearchParams): Reply {
    if (form.get('client_id') !== CLIENT.clientId || form.get('client_secret') !== CLIENT.clientSecret) {
      return refuse(401, 'invalid_client', 'Unauthorized');
    }
    if (form.get('grant_type') === 'refresh_token') {
      const grant = this.refreshTokens.get(form.get('refresh_token') ?? '');
      return grant ? this.issue(grant) : refuse(400, 'invalid_grant', 'Token has been expired or revoked.');
    }
    const code = form.get('code') ?? '';
    const pending = this.codes.get(code);
    this.codes.delete(code);
    const challenge = createHash('sha256')
      .update(form.get('code_verifier') ?? '')
      .digest('base64url');
    const isRight =
      pending?.request.get('code_challenge') === challenge &&
      pending.request.get('code_challenge_method') === 'S256' &&
      pending.request.get('redirect_uri') === form.get('redirect_uri');
    if (!isRight) return refuse(400, 'invalid_grant', 'Malformed auth code.');
    const lasts = pending.request.get('access_type') === 'offline' && pending.request.get('prompt') === 'consent';
    return this.issue(pending, lasts ? this.grant(pending.address, pending.scopes).refreshToken : undefined);
  }

  revokeToken(form: URLSearchParams): Reply {
    const grant = this.refreshTokens.get(form.get('token') ?? '');
    if (!grant) return refuse(400, 'invalid_token', 'Token expired or revoked');
    this.revoke(grant.address);
    return { status: 200, body: {} };
  }

  private issue(grant: Grant, refresh_token?: string): Reply {
    const access_token = secret('access');
    this.accessTokens.set(access_token, grant);
    const body = { access_token, refresh_token, token_type: 'Bearer', expires_in: 3599, scope: grant.scopes };
    return { status: 200, body };
  }
}
