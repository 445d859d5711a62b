import { setTimeout as pause } from 'node:timers/promises';
import type { Config } from '../../platform/config/config.js';
import { backoffMs } from '../../platform/jobs/backoff.js';
import type { Connection } from '../../ports/connection.js';
import type { Listener, Listening } from '../../ports/provider.js';
import { messageOf } from '../../values/refusal.js';
import { openImap, type Patience } from './session.js';
import { accountOf, stateOf, type Login } from './state.js';

/** Another process may connect or disconnect a mailbox at any time. */
const LOOK_EVERY_MS = 2000;
/** Well within the time after which servers and routers drop a silent line. */
const RENEW_IDLE_MS = 4 * 60_000;
const STEADY_AFTER_MS = 60_000;

/** Until the line ends. Only the inbox is watched, and the poll finds what a filter puts elsewhere. */
async function idleOnce(login: Login, patience: Patience, notify: () => void, signal: AbortSignal): Promise<void> {
  const idling = {
    disableAutoIdle: false,
    autoIdleDelay: 1,
    maxIdleTime: RENEW_IDLE_MS,
    socketTimeout: RENEW_IDLE_MS + patience.silenceMs,
  };
  const client = await openImap(login, patience, idling, signal);
  const close = (): void => client.close();
  const closed = new Promise<void>((resolve) => client.once('close', resolve));
  signal.addEventListener('abort', close);
  try {
    signal.throwIfAborted();
    client.on('exists', notify);
    await client.mailboxOpen('INBOX', { readOnly: true });
    // Mail that came while the line was down was announced to nobody.
    notify();
    await closed;
  } finally {
    signal.removeEventListener('abort', close);
    close();
  }
}

async function keepIdling(
  name: string,
  login: Login,
  patience: Patience,
  listener: Listener,
  signal: AbortSignal,
): Promise<void> {
  const notify = (): void => void listener.notified(name).catch((error: unknown) => listener.warn(messageOf(error)));
  for (let failures = 1; !signal.aborted; failures += 1) {
    const began = Date.now();
    await idleOnce(login, patience, notify, signal).catch((error: unknown) => {
      if (signal.aborted) return;
      listener.warn(`A mailbox cannot be watched, so it is only polled: ${messageOf(error)}`);
      // The sync finds out whether its owner must be told.
      if (failures === 1) notify();
    });
    if (Date.now() - began > STEADY_AFTER_MS) failures = 1;
    await pause(backoffMs(failures), null, { signal }).catch(() => null);
  }
}

/** Keeps one line open to each mailbox, on which its server tells of new mail. */
export function listenByIdle(config: Config, patience: Patience, listener: Listener): Listening {
  const stopping = new AbortController();
  const watches = new Map<string, { ending: AbortController; ended: Promise<void> }>();

  /** One whose secret does not open is the sync's to report. */
  function loginOf(connection: Connection): [string, { name: string; login: Login }][] {
    try {
      const watched = { name: connection.name, login: accountOf(config, connection).imap };
      return stateOf(connection.state).canIdle ? [[JSON.stringify(watched), watched]] : [];
    } catch {
      return [];
    }
  }

  async function watchOnly(connections: readonly Connection[]): Promise<void> {
    const wanted = new Map(connections.flatMap(loginOf));
    for (const [key, { ending, ended }] of watches) {
      if (wanted.has(key)) continue;
      watches.delete(key);
      ending.abort();
      await ended;
    }
    for (const [key, { name, login }] of wanted) {
      if (watches.has(key)) continue;
      const ending = new AbortController();
      watches.set(key, { ending, ended: keepIdling(name, login, patience, listener, ending.signal) });
    }
  }

  async function follow({ signal }: AbortController): Promise<void> {
    while (!signal.aborted) {
      // The job runner reports a database that does not answer.
      await listener.connections().then(watchOnly, () => null);
      await pause(LOOK_EVERY_MS, null, { signal }).catch(() => null);
    }
    await watchOnly([]);
  }

  const following = follow(stopping);
  return {
    routes: [],
    stop() {
      stopping.abort();
      return following;
    },
  };
}
