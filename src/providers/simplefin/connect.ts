import { z } from 'zod';
import { guardedFetch, vetUrl } from '../../platform/http/guarded-fetch.js';
import type { Asker, DirectSignIn, Grant } from '../../ports/sign-in.js';
import { messageOf, Refusal } from '../../values/refusal.js';
import { hostAndPort, vouchedHosts } from '../local-hosts.js';
import { simplefinState } from './feed.js';

const TIMEOUT_MS = 20_000;
const NEW_TOKEN = 'Make a new setup token, and connect with that.';

const fields = z.object({
  name: z
    .string()
    .trim()
    .max(200, 'is too long')
    .regex(/^\P{Cc}+$/u, 'must be one line')
    .optional()
    .meta({ title: 'Name', description: 'tells a second feed of yours from the first' }),
});

const webAddress = (text: string): URL | null =>
  /^https?:\/\/\S+$/.test(text) && URL.canParse(text) ? new URL(text) : null;

/** With no name given, a token takes the place of the member's earlier one at that host. */
function nameFor({ earlier, memberName }: Asker, host: string, typed: string | undefined, isPrivate: boolean): string {
  if (typed) return earlier.some(({ name }) => name === typed) ? typed : `${typed} (${memberName})`;
  const same = earlier.filter(
    (known) => known.isPrivate === isPrivate && simplefinState.parse(known.state).host === host,
  );
  if (same.length > 1)
    throw new Refusal('You have several feeds there. Use "reconnect" for one of them, or --name for a new one.');
  return same[0]?.name ?? `${memberName}'s ${isPrivate ? 'private ' : ''}bank at ${host}`;
}

/** A setup token is the address at which, once, the lasting access is handed out. */
async function claim(asker: Asker, input: Record<string, unknown>): Promise<Grant> {
  const claimUrl = webAddress(Buffer.from(z.string().parse(input['token']), 'base64').toString().trim());
  if (!claimUrl)
    throw new Refusal('That is not a SimpleFIN setup token. Copy the whole of it: one long run of letters and digits.');
  const { host } = claimUrl;
  const name = nameFor(asker, host, fields.parse(input).name, input['private'] === true);
  const before = simplefinState.safeParse(asker.earlier.find((known) => known.name === name)?.state).data;
  const vouched = vouchedHosts(asker, [hostAndPort(claimUrl)], before?.vouchedHosts);
  const localHosts = [...asker.config.localHosts, ...vouched];
  const response = await guardedFetch(claimUrl, { method: 'POST' }, { localHosts, timeoutMs: TIMEOUT_MS });
  if (response.status === 403)
    throw new Refusal(
      `${host} says that this token was already used. If not by you, disable it there at once. ${NEW_TOKEN}`,
    );
  if (!response.ok) throw new Refusal(`${host} answered the token with status ${response.status}. ${NEW_TOKEN}`);
  const accessUrl = webAddress((await response.text()).trim());
  if (!accessUrl?.username) throw new Refusal(`${host} does not answer as a SimpleFIN server does.`);
  await vetUrl(accessUrl, localHosts);
  return {
    name,
    secret: accessUrl.href,
    remember: () => ({ host, vouchedHosts: vouched }),
    missing: [],
    ...(before && { remark: 'This token takes the place of the earlier one. For a second feed, add --name.' }),
  };
}

export const connectBank: DirectSignIn = {
  word: 'bank',
  summary: 'Connect your bank accounts, read-only, with a SimpleFIN setup token',
  fields: fields.shape,
  again: ({ name }) => ({ name }),
  by: 'input',
  secret: {
    name: 'token',
    label: 'Setup token',
    brief(_asker, input) {
      const { name } = fields.parse(input);
      const steps =
        'Link your banks at SimpleFIN Bridge (North America) or Lunch Flow (Britain and Europe), and make a SimpleFIN setup token there. It works once, and only reads.';
      return Promise.resolve({
        input: { ...(name && { name }) },
        hosts: [],
        isDiscovered: false,
        help: { steps, link: 'https://bridge.simplefin.org/simplefin/create' },
      });
    },
  },
  finish: (asker, input) =>
    claim(asker, input).catch((error: unknown) => Promise.reject(new Refusal(messageOf(error)))),
};
