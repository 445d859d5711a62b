import { readBody } from '../../platform/http/request-body.js';
import type { Exchange } from './exchange.js';
import { MAX_FORM_BYTES } from './limits.js';
import { localPath } from './paths.js';
import { sendBareView, sendView, type View } from './send-view.js';
import { isOwnForm, visitOf, type Visit } from './session.js';

export function signInHelp({ site }: Exchange, title: string, status: number): View {
  const { slack, teams } = site.services.config;
  const body = (
    <>
      <p>Renewals has no passwords. You sign in with a link that works once.</p>
      {(slack || teams) && (
        <>
          <p>Ask for one in {[slack && 'Slack', teams && 'Teams'].filter(Boolean).join(' or ')}:</p>
          <pre>{slack ? '/renewals login' : '@Renewals login'}</pre>
        </>
      )}
      <p>{slack || teams ? 'Or get' : 'Get'} one in a terminal, in the folder that Renewals runs from:</p>
      <pre>node dist/main.js login</pre>
      <p class="note">
        Where it is on your path, <code>renewals login</code> does the same. In a household of several, add{' '}
        <code>--as</code> and your name.
      </p>
    </>
  );
  return { title, body, status };
}

export function refusalView(message: string, from: string, status: number): View {
  const body = (
    <div class="card narrow">
      <p role="alert">{message}</p>
      <div class="buttons">
        <a class="button" href={from}>
          Go back
        </a>
      </div>
    </div>
  );
  return { title: 'That did not work', body, status, from };
}

export function forgedFormView(from: string): View {
  return refusalView('That form is out of date, so nothing was done. Go back and try again.', from, 403);
}

/** Null once a stranger has been told how to sign in. */
export async function admit(exchange: Exchange): Promise<Visit | null> {
  const visit = await visitOf(exchange);
  if (!visit) sendBareView(exchange, signInHelp(exchange, 'Sign in', 401));
  return visit;
}

export async function readFields({ request }: Exchange): Promise<URLSearchParams> {
  return new URLSearchParams((await readBody(request, MAX_FORM_BYTES)).toString('utf8'));
}

/** Null once a stranger, or a form that this page did not make, has been refused. */
export async function admitForm(exchange: Exchange): Promise<{ visit: Visit; fields: URLSearchParams } | null> {
  const visit = await admit(exchange);
  if (!visit) return null;
  const fields = await readFields(exchange);
  if (isOwnForm(visit, fields.get('_token'))) return { visit, fields };
  await sendView(visit, forgedFormView(localPath(fields.get('_from'))));
  return null;
}
