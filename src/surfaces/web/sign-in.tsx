import { LOGIN_PATH } from '../../commands/access/addresses.js';
import { readLedger, writeLedger } from '../../ledger/ledger.js';
import { listTokens, revokeToken, spendToken, tokenHolder } from '../../ledger/members/tokens.js';
import { admitForm, readFields, signInHelp } from './admit.js';
import type { Exchange } from './exchange.js';
import { redirect } from './respond.js';
import { sendBareView } from './send-view.js';
import { setSessionCookie, startSession } from './session.js';
import { offerWelcome } from './welcome.js';

const SPENT = 'That link has expired or was already used';

/** Opening the link spends nothing, since chats and mail filters fetch links to preview them. */
export async function offerSignIn(exchange: Exchange): Promise<void> {
  const secret = exchange.url.searchParams.get('token');
  if (secret === null && (await offerWelcome(exchange))) return;
  if (secret === null) return sendBareView(exchange, signInHelp(exchange, 'Sign in', 200));
  const holder = await tokenHolder(await readLedger(exchange.site.services), secret, ['login']);
  if (!holder) return sendBareView(exchange, signInHelp(exchange, SPENT, 401));
  const body = (
    <form method="post" action={LOGIN_PATH}>
      <input type="hidden" name="token" value={secret} />
      <p>This link works once, and signs in this browser.</p>
      <div class="buttons">
        <button class="button primary">Sign in as {holder.member.name}</button>
      </div>
    </form>
  );
  sendBareView(exchange, { title: 'Welcome', body });
}

export async function signIn(exchange: Exchange): Promise<void> {
  const { services } = exchange.site;
  const secret = (await readFields(exchange)).get('token') ?? '';
  const holder = await tokenHolder(await readLedger(services), secret, ['login']);
  const session =
    holder &&
    (await writeLedger(services, async (writing) =>
      (await spendToken(writing, holder.token.id)) ? startSession(writing, holder.member.id) : null,
    ));
  if (!session) return sendBareView(exchange, signInHelp(exchange, SPENT, 401));
  setSessionCookie(exchange, session);
  redirect(exchange.response, '/');
}

export async function signOut(exchange: Exchange): Promise<void> {
  const admitted = await admitForm(exchange);
  if (!admitted) return;
  const { services, member, sessionId } = admitted.visit;
  const everywhere = admitted.fields.has('everywhere');
  await writeLedger(services, async (writing) => {
    for (const { id } of await listTokens(writing, ['session', 'login'], member.id))
      if (everywhere || id === sessionId) await revokeToken(writing, id);
  });
  setSessionCookie(exchange, null);
  redirect(exchange.response, LOGIN_PATH);
}
