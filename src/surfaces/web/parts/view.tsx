import type { ComponentChildren } from 'preact';
import { inLocale } from '../../../values/locale.js';
import { renderToString } from 'preact-render-to-string';
import { visibleTo } from '../../../ledger/members/viewer.js';
import { FormContext } from './form-context.js';
import { BareFrame, Frame } from './frame.js';
import type { Section } from '../paths.js';
import { keptReply, type PageContext } from '../site.js';

/** What a page puts into the frame. */
export interface View {
  title: string;
  lead?: ComponentChildren;
  /** Buttons beside the title. */
  actions?: ComponentChildren;
  body: ComponentChildren;
  section?: Section;
  status?: 200 | 401 | 403 | 404 | 422;
  /** The page that its forms return to, where that is not this one. */
  from?: string;
  /** Seconds after which the browser asks for it again. */
  refresh?: number;
}

/** In the renderer's own output: what is quoted or to be typed, else a tag, else text. */
const PIECES =
  /<(blockquote|textarea|pre|code)\b.*?<\/\1>|<div class="card letter">[^<]*|<(?:"[^"]*"|[^">])*>|([^<]+)/gs;

function localHtml(html: string, locale: string | null): string {
  if (!locale) return html;
  return html.replace(PIECES, (piece, _tag, words: string | undefined) => (words ? inLocale(words, locale) : piece));
}

function sendHtml(c: PageContext, { status = 200, refresh }: View, html: string): Response {
  if (refresh) c.header('refresh', String(refresh));
  return c.html(`<!doctype html>${html}`, status);
}

export async function sendView(c: PageContext, view: View): Promise<Response> {
  const { member, ledger, url, formToken } = c.var.visit;
  const query = new URLSearchParams(url.search);
  const outcome = keptReply(c.var.visit, query.get('reply') ?? '')?.card ?? null;
  query.delete('reply');
  const from = view.from ?? (query.size > 0 ? `${url.pathname}?${query.toString()}` : url.pathname);
  const waiting = await ledger.db.decision.count({ where: { state: 'open', bill: visibleTo(member) } });
  const page = (
    <FormContext.Provider value={{ formToken, from }}>
      <Frame {...view} waiting={waiting} outcome={outcome} signedInAs={member.name} />
    </FormContext.Provider>
  );
  return sendHtml(c, view, localHtml(renderToString(page), ledger.household.locale));
}

/** With no menu, for somebody who is not signed in. */
export function sendBareView(c: PageContext, view: View): Response {
  return sendHtml(c, view, renderToString(<BareFrame {...view} />));
}
