import { createHash, randomBytes } from 'node:crypto';
import { z } from 'zod';
import { createClock } from '../../platform/clock.js';
import type { Config } from '../../platform/config/config.js';
import type { BrowserSignIn, Grant } from '../../ports/sign-in.js';
import { isMailAddress } from '../../values/addresses.js';
import { parseRedirect } from '../../values/redirect.js';
import { messageOf, Refusal } from '../../values/refusal.js';
import { Graph, hasStatus } from './graph.js';
import { findKinds, followFolders } from './reader.js';
import { abilitiesOf, allows, describeMissing, scopeFor, stateOf, type MicrosoftSettings } from './state.js';
import { describeSignInFault, openMsal, rerouted } from './tokens.js';

export const NOT_SET_UP =
  'An admin must first set up Microsoft sign-in, on the page under Connections, or with MICROSOFT_CLIENT_ID.';

const fields = z.object({
  shared: z.string().trim().toLowerCase().refine(isMailAddress, 'is not a mail address').optional().meta({
    title: 'Shared mailbox',
    description: 'the address of a shared mailbox that you may open, in place of your own',
  }),
  readCalendar: z.boolean().optional().describe('also look in its calendar for signs that a subscription is used'),
});

const memoSchema = z.object({
  verifier: z.string(),
  redirectUri: z.string(),
  shared: z.string().nullable(),
  readsCalendar: z.boolean(),
});
const profile = z.object({ mail: z.string().nullish(), userPrincipalName: z.string() });

function settingsOf({ microsoft }: Config): MicrosoftSettings {
  if (!microsoft) throw new Refusal(NOT_SET_UP);
  return microsoft;
}

const scopesFor = (shared: string | null): string[] => [
  'User.Read',
  ...abilitiesOf(shared).map((ability) => scopeFor(ability, shared)),
];

async function redeem(config: Config, memo: z.output<typeof memoSchema>, code: string): Promise<Grant> {
  const { verifier: codeVerifier, redirectUri, shared, readsCalendar } = memo;
  const settings = settingsOf(config);
  const msal = await openMsal(settings);
  const { accessToken, scopes } = await msal
    .acquireTokenByCode({ code, codeVerifier, redirectUri, scopes: scopesFor(shared) })
    .catch((error: unknown) => Promise.reject(new Refusal(describeSignInFault(messageOf(error)))));
  const access = { scopes, shared, readsCalendar };
  if (!allows(access, 'read'))
    throw new Refusal('Renewals was not allowed to read mail. Run "connect outlook" again and allow it.');
  const graph = new Graph(settings, shared, () => Promise.resolve(accessToken));
  const own = shared ? null : await graph.json(profile, '?$select=mail,userPrincipalName');
  const kinds = await findKinds(graph);
  const { links } = await followFolders(graph, { kinds, links: {} }, createClock(config.now)());
  return {
    name: (shared ?? own?.mail ?? own?.userPrincipalName ?? '').toLowerCase(),
    // A directory's admin may write any address into `mail`, but a sign-in name only of a domain that is proven theirs.
    login: own?.userPrincipalName.toLowerCase(),
    secret: msal.getTokenCache().serialize(),
    // A link holds for the one way in to the mailbox by which it was got.
    remember: (state) => ({ links: (state['shared'] === shared && state['links']) || links, ...access, kinds }),
    missing: describeMissing(access),
  };
}

export const connectOutlook: BrowserSignIn = {
  word: 'outlook',
  summary: 'Connect an Outlook or Microsoft 365 mailbox of yours, or reconnect one',
  fields: fields.shape,
  again({ state }) {
    const { shared, readsCalendar } = stateOf(state);
    return { readCalendar: readsCalendar, ...(shared && { shared }) };
  },
  by: 'browser',
  async begin(config, input, redirectUri) {
    const { shared = null, readCalendar = false } = fields.parse(input);
    const settings = settingsOf(config);
    const [state, verifier] = [randomBytes(24).toString('base64url'), randomBytes(48).toString('base64url')];
    const codeChallenge = createHash('sha256').update(verifier).digest('base64url');
    const request = {
      scopes: scopesFor(shared),
      redirectUri,
      state,
      codeChallenge,
      codeChallengeMethod: 'S256',
      prompt: 'select_account',
    };
    const url = rerouted(settings, await (await openMsal(settings)).getAuthCodeUrl(request));
    return { url, state, memo: JSON.stringify({ verifier, redirectUri, shared, readsCalendar: readCalendar }) };
  },
  async finish(config, attempt, redirectedTo) {
    const { state, code, error } = parseRedirect(redirectedTo);
    if (state !== attempt.state) throw new Refusal('That address belongs to another sign-in. Use the newest link.');
    if (!code) {
      const said = new URLSearchParams(redirectedTo.slice(redirectedTo.indexOf('?'))).get('error_description');
      throw new Refusal(`Nothing was connected. ${describeSignInFault(said ?? error ?? '')}`);
    }
    const memo = memoSchema.parse(JSON.parse(attempt.memo));
    return redeem(config, memo, code).catch((cause: unknown) => {
      if (cause instanceof Refusal) throw cause;
      const mend = memo.shared
        ? 'Check its address, and that an admin has given you Full Access to it.'
        : 'Check that this account has a mailbox at Microsoft.';
      throw new Refusal(
        `The mailbox could not be opened. ${messageOf(cause)} ${hasStatus(cause, 401, 403, 404) ? mend : ''}`.trim(),
      );
    });
  },
};
