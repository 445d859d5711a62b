import { createHash } from 'node:crypto';

export const CLIENT_ID = '0b7e2f60-1c1d-4b8a-9d55-3f6a8c2e9a41';
const TENANT = 'c9d1a7e4-52b3-4f08-8e6d-7a1b2c3d4e5f';

const encoded = (value: object) => Buffer.from(JSON.stringify(value)).toString('base64url');

/** Entra's two endpoints. A refresh token works once, which is stricter than the real one. */
export function microsoftSignIn() {
  let serial = 0;
  type Grant = { user: string; scope: string; challenge?: string };
  const [grants, accessTokens] = [new Map<string, Grant>(), new Map<string, Grant>()];
  const keep = (where: Map<string, Grant>, grant: Grant) =>
    [...where.set(`key-${(serial += 1)}`, grant).keys()].at(-1)!;
  return {
    /** The address to which the browser is sent once `user` has allowed all but `withheld`. */
    consent(url: string, user: string, withheld = '') {
      const asked = Object.fromEntries(new URL(url).searchParams);
      const scope = asked['scope']!.split(' ')
        .filter((each) => each !== withheld)
        .join(' ');
      return `${asked['redirect_uri']}?code=${keep(grants, { user, scope, challenge: asked['code_challenge'] })}&state=${asked['state']}`;
    },
    token(form: URLSearchParams): [number, object] {
      const key = form.get('code') ?? form.get('refresh_token') ?? '';
      const grant = grants.get(key);
      grants.delete(key);
      const proof = createHash('sha256')
        .update(form.get('code_verifier') ?? '')
        .digest('base64url');
      if (form.get('client_id') !== CLIENT_ID)
        return [400, { error: 'unauthorized_client', error_description: 'AADSTS700016: No such app.' }];
      if (!grant || (form.has('code') && proof !== grant.challenge))
        return [400, { error: 'invalid_grant', error_description: 'AADSTS50173: It has expired.' }];
      const { user, scope } = grant;
      const claims = { aud: CLIENT_ID, oid: user, sub: user, tid: TENANT, preferred_username: user };
      const tokens = {
        access_token: keep(accessTokens, grant),
        refresh_token: keep(grants, grant),
        id_token: `${encoded({ alg: 'none' })}.${encoded(claims)}.x`,
      };
      return [
        200,
        { ...tokens, token_type: 'Bearer', scope, expires_in: 3600, client_info: encoded({ uid: user, utid: TENANT }) },
      ];
    },
    holderOf: (authorization = '') => accessTokens.get(authorization.replace('Bearer ', '')),
    expireTokens: () => accessTokens.clear(),
    revoke() {
      accessTokens.clear();
      grants.clear();
    },
  };
}
