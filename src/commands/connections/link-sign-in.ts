import { button, buttons, note, text } from '../../cards/blocks.js';
import type { ConnectRequest } from '../../intake/connections/connect.js';
import type { Services } from '../../ledger/services.js';
import type { Form, Line } from '../../ports/card.js';
import { LINK_MINUTES, redeemConnectLink, rememberConnectLink } from '../../intake/connections/connect-link.js';
import type { Provider } from '../../ports/provider.js';
import type { Attempt } from '../../ports/sign-in.js';
import { LOOPBACK_PORT, loopbackUri } from '../../values/redirect.js';
import type { Call, Reply } from '../command.js';
import { connectedReply } from './connected-reply.js';

const HOW_TO_PASTE =
  'The browser then ends on a page that does not load. Copy the whole address of that page, and paste it here.';

export function pathsOf({ signIn }: Provider): { link: string; back: string } {
  return { link: `/connect/${signIn.word}`, back: `/connect/${signIn.word}/done` };
}

function pasteForm(title: string, intro: Line): Form {
  return {
    title,
    intro,
    fields: [
      { name: 'address', label: 'The address', type: 'text', required: true, hint: 'It starts with http://127.0.0.1' },
    ],
    submitLabel: 'Connect',
    press: { command: 'connect finish', input: {} },
  };
}

/** For chat and the page, where nothing can wait for the browser to come back. */
export async function offerLink(
  services: Services,
  { provider, memberId, isPrivate }: ConnectRequest,
  begin: (redirectUri: string) => Promise<Attempt>,
): Promise<Reply> {
  const { publicUrl } = services.config;
  const paths = pathsOf(provider);
  const attempt = await begin(publicUrl ? publicUrl + paths.back : loopbackUri(LOOPBACK_PORT));
  await rememberConnectLink(services, { provider: provider.name, memberId, isPrivate, attempt });
  const link = publicUrl ? `${publicUrl}${paths.link}?state=${attempt.state}` : attempt.url;
  const title = `Connect ${provider.title}`;
  const invitation: Line = [{ link, label: `Sign in with ${provider.company}` }, ' and allow access. '];
  const terms = note(
    `The link works once, for ${LINK_MINUTES} minutes. Do not pass it on: it connects a mailbox in your name.`,
  );
  if (publicUrl) return { card: { title, blocks: [text(...invitation), terms] }, data: { link } };
  const paste = buttons(button('Paste the address', 'connect finish', {}, { opensForm: true }));
  return {
    card: { title, blocks: [text(...invitation, HOW_TO_PASTE), terms, ...paste] },
    form: pasteForm(title, [...invitation, HOW_TO_PASTE]),
    data: { link },
  };
}

export async function takePastedAddress(call: Call, address: string | undefined): Promise<Reply> {
  if (address !== undefined)
    return connectedReply(call, await redeemConnectLink(call.services, address, call.member.id));
  const title = 'Finish connecting';
  const intro = ['Paste the address of the page that did not load after you allowed access.'];
  return {
    card: { title, blocks: [text('Type "connect finish" and the address.')] },
    form: pasteForm(title, intro),
    data: null,
  };
}
