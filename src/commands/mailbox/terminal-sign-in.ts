import { once } from 'node:events';
import { createServer, type Server, type ServerResponse } from 'node:http';
import type { Ability } from '../../providers/google/account/scopes.js';
import { consentUrl, newSignIn, parseRedirect, type SignIn } from '../../providers/google/account/sign-in.js';
import { LINK_MINUTES } from '../../intake/mailboxes/connect-link.js';
import { connectGmail, googleSettings, type Connected } from '../../intake/mailboxes/connect.js';
import { messageOf, Refusal } from '../../values/refusal.js';
import type { Call, Terminal } from '../command.js';
import { answerBrowser, connectedPage } from './connected-reply.js';
import { openBrowser } from './open-browser.js';

/** A "Desktop app" client takes any port. A "Web application" client takes only those it lists, so one is preferred. */
export const LOOPBACK_PORT = 8417;

export const loopbackUri = (port: number): string => `http://127.0.0.1:${port}/`;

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
function objectionTo(address: string, signIn: SignIn): string | null {
  try {
    return parseRedirect(address).state === signIn.state
      ? null
      : 'That address belongs to another sign-in. Use the newest link.';
  } catch (error) {
    return messageOf(error);
  }
}

function firstReturn(server: Server, terminal: Terminal, signIn: SignIn): Promise<Return> {
  const over = new AbortController();
  let timer: NodeJS.Timeout;
  return new Promise<Return>((resolve, reject) => {
    const late = new Refusal(`Nobody signed in within ${LINK_MINUTES} minutes. Run "connect gmail" again.`);
    timer = setTimeout(() => reject(late), LINK_MINUTES * 60_000);
    server.on('request', ({ url = '' }, browser) => {
      const objection = over.signal.aborted ? 'This sign-in is being finished.' : objectionTo(url, signIn);
      if (objection) answerBrowser(browser, 400, objection);
      else resolve({ address: url, browser });
    });
    async function readPasted(): Promise<void> {
      for (let line; (line = await terminal.readLine(over.signal)) !== null;) {
        const objection = objectionTo(line, signIn);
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
  options: { abilities: readonly Ability[]; isPrivate: boolean; mayOpenBrowser: boolean },
): Promise<Connected> {
  const settings = googleSettings(services);
  const server = createServer();
  try {
    const signIn = newSignIn(loopbackUri(await listen(server)), options.abilities);
    const url = await consentUrl(settings, signIn);
    terminal.print(`To connect a mailbox for ${member.name}, open this address and allow access:`);
    terminal.print(url);
    terminal.print(
      'If the browser is on another machine, it ends on a page that does not load. Paste its address here.',
    );
    if (options.mayOpenBrowser) openBrowser(url);
    const { address, browser } = await firstReturn(server, terminal, signIn);
    try {
      const connected = await connectGmail(
        services,
        { memberId: member.id, isPrivate: options.isPrivate, signIn },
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
