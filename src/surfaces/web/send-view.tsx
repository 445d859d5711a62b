import type { ComponentChildren } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { visibleTo } from '../../ledger/members/viewer.js';
import type { Exchange } from './exchange.js';
import { FormContext } from './parts/form-context.js';
import { BareFrame, Frame } from './parts/frame.js';
import type { Section } from './paths.js';
import { send } from './respond.js';
import type { Visit } from './session.js';

/** What a page puts into the frame. */
export interface View {
  title: string;
  lead?: ComponentChildren;
  /** Buttons beside the title. */
  actions?: ComponentChildren;
  body: ComponentChildren;
  section?: Section;
  status?: number;
  /** The page that its forms return to, where that is not this one. */
  from?: string;
  /** Seconds after which the browser asks for it again. */
  refresh?: number;
}

function sendHtml({ response }: Exchange, { status = 200, refresh }: View, html: string): void {
  const headers = { 'content-type': 'text/html; charset=utf-8', ...(refresh ? { refresh: String(refresh) } : {}) };
  send(response, status, `<!doctype html>${html}`, headers);
}

export async function sendView(visit: Visit, view: View): Promise<void> {
  const { site, member, ledger, url, formToken } = visit;
  const query = new URLSearchParams(url.search);
  const outcome = site.replies.find(member.id, query.get('reply') ?? '')?.card ?? null;
  query.delete('reply');
  const from = view.from ?? (query.size > 0 ? `${url.pathname}?${query.toString()}` : url.pathname);
  const waiting = await ledger.db.decision.count({ where: { state: 'open', bill: visibleTo(member) } });
  const page = (
    <FormContext.Provider value={{ formToken, from }}>
      <Frame {...view} waiting={waiting} outcome={outcome} signedInAs={member.name} />
    </FormContext.Provider>
  );
  sendHtml(visit, view, renderToString(page));
}

/** With no menu, for somebody who is not signed in. */
export function sendBareView(exchange: Exchange, view: View): void {
  sendHtml(exchange, view, renderToString(<BareFrame {...view} />));
}
