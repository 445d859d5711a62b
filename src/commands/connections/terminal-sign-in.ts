import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type Server, type ServerResponse } from 'node:http';
import { finishSignIn, LINK_MINUTES } from '../../intake/connections/connect-link.js';
import type { Connected, ConnectRequest } from '../../intake/connections/connect.js';
import type { Attempt } from '../../ports/sign-in.js';
import { LOOPBACK_PORT, loopbackUri, parseRedirect } from '../../values/redirect.js';
import { messageOf, Refusal } from '../../values/refusal.js';
import type { Call, Terminal } from '../command.js';
import { answerBrowser, connectedPage } from './connected-reply.js';

/** Does nothing where there is no screen. The address is printed as well, so a failure needs no report. */
function openBrowser(url: string): void {
  const { env, platform } = process;
  if (env['SSH_CONNECTION'] || (platform === 'linux' && !env['DISPLAY'] && !env['WAYLAND_DISPLAY'])) return;
  const opener = platform === 'darwin' ? 'open' : 'xdg-open';
  const [program, words] = platform === 'win32' ? ['rundll32', ['url.dll,FileProtocolHandler', url]] : [opener, [url]];
  spawn(program, words, { stdio: 'ignore', detached: true })
    .on('error', () => {})
    .unref();
}

interface Return {
  address: string;
  /** Null for a pasted address. */
  browser: ServerResponse | null;
}

async function listen(server: Server): Promise<number> {
  await once(server.listen(LOOPBACK_PORT, '127.0.0.1'), 'listening').catch(() =>
    once(server.listen(0, '127.0.0.1'), 'listening'),
  );
  const bound = server.address();
  return typeof bound === 'object' && bound ? bound.port : LOOPBACK_PORT;
}

/** Null where the address is this sign-in's. A stray request or a slip in pasting must not end the wait. */
function objectionTo(address: string, attempt: Attempt): string | null {
  try {
    return parseRedirect(address).state === attempt.state
      ? null
      : 'That address belongs to another sign-in. Use the newest link.';
  } catch (error) {
    return messageOf(error);
  }
}

function firstReturn(server: Server, terminal: Terminal, attempt: Attempt): Promise<Return> {
  const over = new AbortController();
  let timer: NodeJS.Timeout;
  return new Promise<Return>((resolve, reject) => {
    const late = new Refusal(`Nobody signed in within ${LINK_MINUTES} minutes. Run the command again.`);
    timer = setTimeout(() => reject(late), LINK_MINUTES * 60_000);
    server.on('request', ({ url = '' }, browser) => {
      const objection = over.signal.aborted ? 'This sign-in is being finished.' : objectionTo(url, attempt);
      if (objection) answerBrowser(browser, 400, objection);
      else resolve({ address: url, browser });
    });
    async function readPasted(): Promise<void> {
      for (let line; (line = await terminal.readLine(over.signal)) !== null;) {
        const objection = objectionTo(line, attempt);
        if (!objection) return resolve({ address: line, browser: null });
        if (line.trim()) terminal.print(objection);
      }
    }
    readPasted().catch(reject);
  }).finally(() => {
    clearTimeout(timer);
    over.abort();
  });
}

async function finishPage(browser: ServerResponse | null, status: number, page: string): Promise<void> {
  if (!browser || browser.closed) return;
  answerBrowser(browser, status, page, { Connection: 'close' });
  await once(browser, 'close');
}

export async function signInFromTerminal(
  { services, member }: Call,
  terminal: Terminal,
  options: ConnectRequest & { begin: (redirectUri: string) => Promise<Attempt>; mayOpenBrowser: boolean },
): Promise<Connected> {
  const { provider, memberId, isPrivate } = options;
  const server = createServer();
  try {
    const attempt = await options.begin(loopbackUri(await listen(server)));
    terminal.print(`To connect ${provider.title} for ${member.name}, open this address and allow access:`);
    terminal.print(attempt.url);
    terminal.print(
      'If the browser is on another machine, it ends on a page that does not load. Paste its address here.',
    );
    if (options.mayOpenBrowser) openBrowser(attempt.url);
    const { address, browser } = await firstReturn(server, terminal, attempt);
    try {
      const connected = await finishSignIn(
        services,
        { provider: provider.name, memberId, isPrivate, attempt },
        address,
      );
      await finishPage(browser, 200, connectedPage(connected));
      return connected;
    } catch (error) {
      await finishPage(browser, 400, error instanceof Refusal ? error.message : 'That failed. The terminal says why.');
      throw error;
    }
  } finally {
    server.close().closeAllConnections();
  }
}
