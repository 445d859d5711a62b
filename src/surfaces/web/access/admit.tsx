import type { MiddlewareHandler } from 'hono';
import { sendBareView, sendView, type View } from '../parts/view.js';
import { localPath } from '../paths.js';
import type { PageContext, PageEnv } from '../site.js';
import { isOwnForm, readFields, visitOf } from './session.js';

export function sendSignInHelp(c: PageContext, title: string, status: View['status']): Response {
  const { slack, teams } = c.var.site.services.config;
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
        Where it is on your path, <code>renewals login</code> does the same. With several members, add <code>--as</code>{' '}
        and your name.
      </p>
    </>
  );
  return sendBareView(c, { title, body, status });
}

export function refusalView(message: string, from: string, status: View['status']): View {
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

export const signedIn: MiddlewareHandler<PageEnv> = async (c, next) => {
  const visit = await visitOf(c);
  if (!visit) return sendSignInHelp(c, 'Sign in', 401);
  c.set('visit', visit);
  return next();
};

/** Refuses a form that this page did not make. */
export const ownForm: MiddlewareHandler<PageEnv> = async (c, next) => {
  const fields = await readFields(c);
  if (isOwnForm(c.var.visit, fields.get('_token'))) return next();
  return sendView(c, forgedFormView(localPath(fields.get('_from'))));
};
