import { LOGIN_PATH } from '../../../commands/access/addresses.js';
import { readLedger, writeLedger } from '../../../ledger/ledger.js';
import { listTokens, revokeToken, spendToken, tokenHolder } from '../../../ledger/members/tokens.js';
import { sendBareView } from '../parts/view.js';
import type { PageContext } from '../site.js';
import { sendSignInHelp } from './admit.js';
import { readFields, setSessionCookie, startSession } from './session.js';
import { offerWelcome } from './welcome.js';

const SPENT = 'That link has expired or was already used';

/** Opening the link spends nothing, since chats and mail filters fetch links to preview them. */
export async function offerSignIn(c: PageContext): Promise<Response> {
  const secret = c.req.query('token');
  if (secret === undefined) return (await offerWelcome(c)) ?? sendSignInHelp(c, 'Sign in', 200);
  const holder = await tokenHolder(await readLedger(c.var.site.services), secret, ['login']);
  if (!holder) return sendSignInHelp(c, SPENT, 401);
  const body = (
    <form method="post" action={LOGIN_PATH}>
      <input type="hidden" name="token" value={secret} />
      <p>This link works once, and signs in this browser.</p>
      <div class="buttons">
        <button class="button primary">Sign in as {holder.member.name}</button>
      </div>
    </form>
  );
  return sendBareView(c, { title: 'Welcome', body });
}

export async function signIn(c: PageContext): Promise<Response> {
  const { services } = c.var.site;
  const secret = (await readFields(c)).get('token') ?? '';
  const holder = await tokenHolder(await readLedger(services), secret, ['login']);
  const session =
    holder &&
    (await writeLedger(services, async (writing) =>
      (await spendToken(writing, holder.token.id)) ? startSession(writing, holder.member.id) : null,
    ));
  if (!session) return sendSignInHelp(c, SPENT, 401);
  setSessionCookie(c, session);
  return c.redirect('/', 303);
}

export async function signOut(c: PageContext): Promise<Response> {
  const { services, member, sessionId } = c.var.visit;
  const everywhere = (await readFields(c)).has('everywhere');
  await writeLedger(services, async (writing) => {
    for (const { id } of await listTokens(writing, ['session', 'login'], member.id))
      if (everywhere || id === sessionId) await revokeToken(writing, id);
  });
  setSessionCookie(c, null);
  return c.redirect(LOGIN_PATH, 303);
}
