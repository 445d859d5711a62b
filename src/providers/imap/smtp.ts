import { once } from 'node:events';
import { connect } from 'node:net';
import { Readable } from 'node:stream';
import type SMTPConnection from 'nodemailer/lib/smtp-connection';
import { z } from 'zod';
import { vetHost } from '../../platform/http/host-guard.js';
import { describeNetworkFault } from '../../platform/http/network-fault.js';
import { NotSent, type OutgoingMail } from '../../ports/mailbox.js';
import { Refusal } from '../../values/refusal.js';
import { serverWords } from '../server-words.js';
import { nameOf } from './servers.js';
import type { Patience } from './session.js';
import type { Login } from './state.js';

const smtpError = z
  .object({ code: z.string(), command: z.string(), response: z.string(), responseCode: z.number() })
  .partial()
  .catch({});

function notSent({ server, user, password }: Login, cause: unknown): NotSent {
  if (cause instanceof Refusal) return new NotSent(cause.message, true);
  const host = nameOf(server);
  const { code, command, response = '', responseCode } = smtpError.parse(cause);
  const isFinal = responseCode !== undefined && responseCode >= 500;
  const said = `It says: ${serverWords(response, password)}`;
  if (command === 'STARTTLS' && responseCode)
    return new NotSent(
      `${host} offers no STARTTLS, and the password is never sent in the clear. Use smtps://.`,
      !isFinal,
    );
  if (code === 'EAUTH' && isFinal)
    return new NotSent(`${host} does not accept the password for ${user}. ${said}`, false);
  if (responseCode) return new NotSent(`${host} turned it down. ${said}`, !isFinal);
  if (code === 'EPROTOCOL') return new NotSent(`${host} does not answer as an SMTP server does. Check the port.`, true);
  return new NotSent(serverWords(describeNetworkFault(host, cause), password), true);
}

type Step = (begin: (done: (error?: Error | null) => void) => void) => Promise<void>;

/** The socket is ours, so that the address which was vetted is the one that is dialled. */
async function signedIn(
  login: Login,
  patience: Patience,
  work: (line: SMTPConnection, step: Step) => Promise<void>,
): Promise<void> {
  const { server, user, password: pass, localHosts } = login;
  const { host, port, isSecure } = server;
  const { default: Connection } = await import('nodemailer/lib/smtp-connection');
  const { lookup, isLoopback } = await vetHost(host, port, localHosts);
  const socket = connect({ host, port, lookup });
  // On loopback it could go in the clear, so any certificate will do.
  const mayBePlain = isLoopback && !isSecure;
  const line = new Connection({
    connection: socket,
    host,
    port,
    secure: isSecure,
    requireTLS: !mayBePlain,
    tls: { rejectUnauthorized: !mayBePlain },
    connectionTimeout: patience.greetingMs,
    greetingTimeout: patience.greetingMs,
    socketTimeout: patience.silenceMs,
  });
  const broken = new Promise<never>((_, reject) => line.on('error', reject));
  const step: Step = (begin) =>
    Promise.race([
      broken,
      new Promise<void>((resolve, reject) => begin((error) => (error ? reject(error) : resolve()))),
    ]);
  try {
    await once(socket, 'connect', { signal: AbortSignal.timeout(patience.greetingMs) });
    await step((done) => line.connect(done));
    if (line.allowsAuth) await step((done) => line.login({ user, pass }, done));
    await work(line, step);
  } finally {
    line.close();
    socket.destroy();
  }
}

/** Signs in, and sends nothing. */
export async function checkSmtp(login: Login, patience: Patience): Promise<void> {
  await signedIn(login, { ...patience, silenceMs: patience.greetingMs }, () => Promise.resolve()).catch(
    (error: unknown) => {
      throw notSent(login, error);
    },
  );
}

/** Throws `NotSent` unless the mail's text had begun to leave and the server gave no verdict on it. */
export async function submit(login: Login, patience: Patience, { from, to }: OutgoingMail, raw: Buffer): Promise<void> {
  let hasBegun = false;
  const text = new Readable({
    read() {
      hasBegun = true;
      this.push(raw);
      this.push(null);
    },
  });
  try {
    await signedIn(login, patience, (line, step) =>
      step((done) => line.send({ from: from.address, to: [to] }, text, done)),
    );
  } catch (error) {
    const { code, responseCode = 0 } = smtpError.parse(error);
    const fault = notSent(login, error);
    throw !hasBegun || (code === 'EMESSAGE' && responseCode >= 400) ? fault : new Error(fault.message);
  }
}
