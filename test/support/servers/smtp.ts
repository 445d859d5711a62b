import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import PostalMime from 'postal-mime';
import { SMTPServer, type SMTPServerOptions } from 'smtp-server';
import { PASSWORD } from './dovecot.js';

/** A number turns the mail down with that code. `lost_reply` takes it, and drops the line before saying so. */
export type SmtpFault = 451 | 550 | 'lost_reply' | null;

const refusal = (responseCode: number) => Object.assign(new Error('Not today'), { responseCode });

/** A submission server on loopback. With no options it has no TLS. */
export async function startSmtp(options: SMTPServerOptions = {}) {
  const smtp = {
    taken: [] as { user: string; to: string; subject?: string; messageId?: string; inReplyTo?: string; raw: Buffer }[],
    signIns: [] as { isEncrypted: boolean }[],
    password: PASSWORD,
    faultFor: (_stage: 'recipient' | 'text'): SmtpFault => null,
    onTaken: (_user: string, _raw: Buffer): unknown => null,
  };
  const server = new SMTPServer({
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 1,
    disabledCommands: options.cert ? [] : ['STARTTLS'],
    ...options,
    onAuth({ username, password }, session, done) {
      smtp.signIns.push({ isEncrypted: session.secure });
      done(password === smtp.password ? null : new Error(`Wrong: ${password}`), { user: username });
    },
    onRcptTo(_address, _session, done) {
      const fault = smtp.faultFor('recipient');
      done(typeof fault === 'number' ? refusal(fault) : null);
    },
    onData(stream, session, done) {
      void buffer(stream).then(async (raw) => {
        const fault = smtp.faultFor('text');
        if (typeof fault === 'number') return done(refusal(fault));
        const [user, to] = [String(session.user), session.envelope.rcptTo.map(({ address }) => address).join()];
        const { subject, messageId, inReplyTo } = await PostalMime.parse(raw);
        smtp.taken.push({ user, to, subject, messageId, inReplyTo, raw });
        smtp.onTaken(user, raw);
        if (fault !== 'lost_reply') return done();
        for (const line of server.connections) if (line.session === session) line.close();
      }, done);
    },
  }).on('error', () => {});
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(smtp, {
    port: (server.server.address() as AddressInfo).port,
    close: () => new Promise<void>((done) => server.close(done)),
  });
}
