import { button, buttons, note, text } from '../../cards/blocks.js';
import type { Form, Line } from '../../ports/card.js';
import type { Ability } from '../../providers/google/account/scopes.js';
import { consentUrl, newSignIn } from '../../providers/google/account/sign-in.js';
import { LINK_MINUTES, redeemConnectLink, rememberConnectLink } from '../../intake/mailboxes/connect-link.js';
import { googleSettings } from '../../intake/mailboxes/connect.js';
import type { Call, Reply } from '../command.js';
import { LINK_PATH, RETURN_PATH } from './connect-routes.js';
import { connectedReply } from './connected-reply.js';
import { LOOPBACK_PORT, loopbackUri } from './terminal-sign-in.js';

const title = 'Connect Gmail';
const HOW_TO_PASTE =
  'The browser then ends on a page that does not load. Copy the whole address of that page, and paste it here.';

function pasteForm(intro: Line): Form {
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
  { services, member }: Call,
  wish: { abilities: readonly Ability[]; isPrivate: boolean },
): Promise<Reply> {
  const settings = googleSettings(services);
  const { publicUrl } = services.config;
  const signIn = newSignIn(publicUrl ? publicUrl + RETURN_PATH : loopbackUri(LOOPBACK_PORT), wish.abilities);
  await rememberConnectLink(services, { memberId: member.id, isPrivate: wish.isPrivate, signIn });
  const link = publicUrl ? `${publicUrl}${LINK_PATH}?state=${signIn.state}` : await consentUrl(settings, signIn);
  const invitation: Line = [{ link, label: 'Sign in with Google' }, ' and allow access. '];
  const terms = note(
    `The link works once, for ${LINK_MINUTES} minutes. Do not pass it on: it connects a mailbox in your name.`,
  );
  if (publicUrl) return { card: { title, blocks: [text(...invitation), terms] }, data: { link } };
  const paste = buttons(button('Paste the address', 'connect finish', {}, { opensForm: true }));
  return {
    card: { title, blocks: [text(...invitation, HOW_TO_PASTE), terms, ...paste] },
    form: pasteForm([...invitation, HOW_TO_PASTE]),
    data: { link },
  };
}

export async function takePastedAddress({ services, member }: Call, address: string | undefined): Promise<Reply> {
  if (address !== undefined) return connectedReply(await redeemConnectLink(services, address, member.id));
  const intro = ['Paste the address of the page that did not load after you allowed access.'];
  return {
    card: { title, blocks: [text('Type "connect finish" and the address.')] },
    form: pasteForm(intro),
    data: null,
  };
}
