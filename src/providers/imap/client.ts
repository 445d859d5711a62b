import type { Clock } from '../../platform/clock.js';
import type { Config } from '../../platform/config/config.js';
import type { Connection } from '../../ports/connection.js';
import type { Mailbox, StoredMail } from '../../ports/mailbox.js';
import type { Client } from '../../ports/provider.js';
import { countDownload, isBudgetSpent } from '../download-budget.js';
import { download, downloadOne, partsOf } from './download.js';
import { listenByIdle } from './idle.js';
import { listChanges, listPage } from './listing.js';
import { MailIndex } from './mail-index.js';
import { PATIENCE, Session, type Patience } from './session.js';
import { checkSmtp } from './smtp.js';
import { accountOf, stateOf, type Account } from './state.js';
import { imapWriter } from './writer.js';

/** An open line keeps a command from ending, so only a service keeps its lines from one poll to the next. */
const LINGER_MS = { command: 700, service: 70_000 };

/** Older mail has a line of its own, so that new mail never waits behind it. */
type Lines = Record<'now' | 'background', Session> & { key: string; index: MailIndex };

export function imapClient(config: Config, clock: Clock, patience: Patience = PATIENCE): Client {
  const opened = new Map<string, Lines>();
  let lingerMs = LINGER_MS.command;

  function close(id: string): void {
    opened.get(id)?.now.close();
    opened.get(id)?.background.close();
    opened.delete(id);
  }

  function linesOf(id: string, { imap }: Account): Lines {
    const key = JSON.stringify(imap);
    const known = opened.get(id);
    if (known?.key === key) return known;
    close(id);
    const session = (): Session => new Session(imap, patience, () => lingerMs);
    const lines = { key, now: session(), background: session(), index: new MailIndex() };
    opened.set(id, lines);
    return lines;
  }

  function mailbox(connection: Connection): Mailbox {
    const state = stateOf(connection.state);
    const account = accountOf(config, connection);
    const lines = linesOf(connection.id, account);
    const { index, background } = lines;
    const isLimited = account.preset?.limitsDownloads ?? false;
    const counted = (mail: StoredMail): StoredMail =>
      isLimited ? { ...mail, remember: countDownload(mail.raw.length, clock()) } : mail;
    return {
      ...imapWriter(account, { session: lines.now, index, patience, clock }),
      receiver: state.receiver,
      isBudgetSpent: isLimited && isBudgetSpent(connection.state, clock()),
      changes: (signal) => lines.now.run((client) => listChanges(client, index, state, clock()), signal),
      list: (query, signal) => background.run((client) => listPage(client, index, query, clock()), signal),
      async fetch(id, pace, signal) {
        const mail = await lines[pace].run((client) => downloadOne(client, index, id), signal);
        return mail && pace === 'background' ? counted(mail) : mail;
      },
      async *fetchMany(ids, signal) {
        for (const part of partsOf(await background.run((client) => index.locate(client, ids), signal)))
          yield* (await background.run((client) => download(client, part), signal)).map(counted);
      },
    };
  }

  return {
    mailbox,
    async check(connection) {
      const { imap, smtp } = accountOf(config, connection);
      await new Session(imap, patience).run(() => Promise.resolve());
      if (smtp) await checkSmtp(smtp, patience);
    },
    release: ({ id }) => Promise.resolve(close(id)),
    isReadOnly: (state) => stateOf(state).smtp === null,
    isWatched: (state) => stateOf(state).canIdle,
    listen(listener) {
      const listening = listenByIdle(config, patience, listener);
      lingerMs = LINGER_MS.service;
      return Promise.resolve({
        routes: [],
        stop() {
          lingerMs = LINGER_MS.command;
          for (const id of opened.keys()) close(id);
          return listening.stop();
        },
      });
    },
  };
}
