import { afterAll, beforeAll, onTestFinished } from 'vitest';
import type { TestHousehold } from '../household.js';
import { PASSWORD, startDovecot, type Dovecot } from './dovecot.js';
import { startRelay } from './relay.js';
import { startSmtp } from './smtp.js';

/** One Dovecot for a file's tests. Each call of the result gives a test a mailbox, a relay and an SMTP server of its own. */
export function useMailHost() {
  let dovecot: Dovecot;
  beforeAll(async () => void (dovecot = await startDovecot()));
  afterAll(() => dovecot.close());

  return async function newMailbox(named?: string) {
    const [relay, smtp] = [
      await startRelay(dovecot.port),
      await startSmtp({ cert: dovecot.certificate.cert, key: dovecot.certificate.key }),
    ];
    onTestFinished(async () => {
      relay.close();
      await smtp.close();
    });
    const address = dovecot.addUser(named);
    // The test mail bears the verdicts of this receiver.
    const input = {
      address,
      imap: `imap://127.0.0.1:${relay.port}`,
      smtp: `smtp://127.0.0.1:${smtp.port}`,
      receiver: 'mx.google.com',
    };
    return {
      dovecot,
      relay,
      smtp,
      address,
      input,
      deliver: (raw: Uint8Array, day?: string, folder?: string) =>
        dovecot.deliver(address, raw, new Date(`${day ?? '2026-03-01'}T11:00:00Z`), folder),
      connect: (home: TestHousehold, as?: string, more = {}) =>
        home.send('connect imap', { ...input, password: PASSWORD, ...more }, as, 'terminal'),
    };
  };
}
