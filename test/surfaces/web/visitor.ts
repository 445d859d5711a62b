import { request, type IncomingHttpHeaders } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { DomUtils, parseDocument } from 'htmlparser2';
import { onTestFinished } from 'vitest';
import { startHttpServer } from '../../../src/platform/http/server.js';
import type { ChatConnection } from '../../../src/surfaces/chat-surface.js';
import { pageRoutes } from '../../support/page-routes.js';
import type { TestHousehold } from '../../support/household.js';

type Headers = Record<string, string>;
export type Shown = ReturnType<typeof shown>;

function shown(status: number, headers: IncomingHttpHeaders, html: string) {
  const { children } = parseDocument(html);
  const all = (tag: string, within = children) => DomUtils.getElementsByTagName(tag, within);
  const text = DomUtils.textContent(parseDocument(html.replaceAll('<', ' <')).children).replace(/\s+/g, ' ');
  const formToken = all('input').find(({ attribs }) => attribs['name'] === '_token')?.attribs['value'] ?? '';

  /** What a browser would send for the first button whose label starts with `label`. */
  function formOf(label: string) {
    const isIt = (button: ReturnType<typeof all>[number]) =>
      (button.attribs['aria-label'] ?? DomUtils.textContent(button)).startsWith(label);
    const form = all('form').find((each) => all('button', each.children).some(isIt));
    if (!form) throw new Error(`No "${label}" button on:\n${text}`);
    const fields: Record<string, string> = {};
    for (const { attribs } of [...all('input', form.children), ...all('button', form.children).filter(isIt)]) {
      if (attribs['name'] && (attribs['type'] !== 'checkbox' || 'checked' in attribs))
        fields[attribs['name']] = attribs['value'] ?? '';
    }
    for (const area of all('textarea', form.children)) fields[area.attribs['name']!] = DomUtils.textContent(area);
    for (const select of all('select', form.children)) {
      const options = all('option', select.children);
      const chosen = options.find(({ attribs }) => 'selected' in attribs) ?? options[0];
      fields[select.attribs['name']!] = chosen?.attribs['value'] ?? '';
    }
    return { action: form.attribs['action']!, fields };
  }
  return { status, headers, html, text, all, formToken, formOf };
}

/** A browser with no JavaScript and one cookie, which can also send what a browser would not. */
function newVisitor(port: number) {
  const visitor = {
    cookie: '',
    /** Follows no redirect. */
    send: (method: string, path: string, headers: Headers = {}, body?: string | Uint8Array) =>
      new Promise<Shown>((resolve, reject) => {
        const options = { host: '127.0.0.1', port, method, path, agent: false };
        request({ ...options, headers: { cookie: visitor.cookie, ...headers } }, (response) => {
          visitor.cookie = response.headers['set-cookie']?.[0]?.split(';')[0] ?? visitor.cookie;
          readText(response).then((html) => resolve(shown(response.statusCode!, response.headers, html)), reject);
        })
          .on('error', reject)
          .end(body);
      }),
    get: (path: string, headers: Headers = {}) => visitor.send('GET', path, headers),
    async post(path: string, fields: Record<string, string> | FormData, headers: Headers = {}) {
      const encoded = new Response(fields instanceof FormData ? fields : new URLSearchParams(fields));
      const type = { 'content-type': encoded.headers.get('content-type')! };
      const answer = await visitor.send(
        'POST',
        path,
        { ...type, ...headers },
        Buffer.from(await encoded.arrayBuffer()),
      );
      return answer.status === 303 ? visitor.get(answer.headers.location!) : answer;
    },
    press(page: Shown, label: string, typed: Record<string, string> = {}, headers: Headers = {}) {
      const { action, fields } = page.formOf(label);
      return visitor.post(action, { ...fields, ...typed }, headers);
    },
    /** Waits behind the progress page, as its refresh does. */
    async upload(files: [name: string, content: string | Uint8Array][], fields: Record<string, string> = {}) {
      const form = new FormData();
      const { formToken } = await visitor.get('/upload');
      for (const [name, value] of Object.entries({ _token: formToken, ...fields })) form.append(name, value);
      for (const [name, content] of files) form.append('files', new Blob([Buffer.from(content)]), name);
      return visitor.afterReading(await visitor.post('/upload', form));
    },
    afterReading: async (page: Shown): Promise<Shown> =>
      page.headers['refresh'] ? visitor.afterReading(await visitor.get('/upload/result')) : page,
  };
  return visitor;
}

/** The household's page on a loopback port, whatever its settings say. */
export async function servePage(home: TestHousehold, chats: ChatConnection[] = []) {
  const { services } = home;
  const server = await startHttpServer({
    host: '127.0.0.1',
    port: 0,
    routes: pageRoutes(services, chats),
    log: services.log,
  });
  onTestFinished(() => server.close());
  return siteAt(home, server);
}

export function siteAt(home: TestHousehold, server: { port: number }) {
  const site = {
    port: server.port,
    url: `http://127.0.0.1:${server.port}`,
    stranger: () => newVisitor(server.port),
    async loginPath(name?: string) {
      const { pathname, search } = new URL((await home.json('login', name)).url);
      return pathname + search;
    },
    async signIn(name?: string) {
      const visitor = newVisitor(server.port);
      await visitor.press(await visitor.get(await site.loginPath(name)), 'Sign in as');
      return visitor;
    },
  };
  return site;
}
