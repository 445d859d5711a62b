// IMAP_BENCH_MAILS sets the size of the mailbox.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { ImapFlow } from 'imapflow';
import { openServices } from '../../src/app/open-services.js';
import { loadConfig } from '../../src/platform/config/config.js';
import { generateMails } from '../support/mailbox-generator.js';
import { programJson, spawnProgram, spawnService } from '../support/program.js';
import { PASSWORD, startDovecot } from '../support/servers/dovecot.js';
import { startSlack } from '../support/slack/slack.js';
import { priceChange, receipts } from '../support/vendor-mails.js';
import { percentile, type Figure } from './figure.js';
import { madeUpName } from './scratch-household.js';

const MAILS = Number(process.env['IMAP_BENCH_MAILS'] ?? 20_000);
/** More in an hour would fold into one message. */
const RISES = 5;
const NOW = '2026-12-01T12:00:00Z';
const YEAR_MS = 365 * 86_400_000;

const seconds = (ms: number) => `${(ms / 1000).toFixed(1)} s`;

async function signIn(port: number, user: string) {
  const options = {
    host: '127.0.0.1',
    port,
    secure: false,
    disableCompression: true,
    tls: { rejectUnauthorized: false },
  };
  const client = new ImapFlow({ ...options, auth: { user, pass: PASSWORD }, logger: false, autoIdleDelay: 1 });
  await client.connect();
  return client;
}

async function downloadAll(port: number, user: string) {
  const began = performance.now();
  const client = await signIn(port, user);
  let bytes = 0;
  for (const folder of ['Archive', 'INBOX']) {
    await client.mailboxOpen(folder, { readOnly: true });
    for await (const { source } of client.fetch('1:*', { source: true })) bytes += source!.length;
  }
  await client.logout();
  return { ms: performance.now() - began, bytes };
}

export default async function imap(): Promise<Figure[]> {
  const [dovecot, slack] = [await startDovecot(), await startSlack({ transport: 'socket' })];
  const address = dovecot.addUser();
  const vendors = Array.from({ length: RISES }, (_, index) => madeUpName(index));
  // All of them arrive within the year that a backfill reads.
  let filed = 0;
  for (const raw of generateMails(MAILS)) {
    const receivedAt = new Date(Date.parse(NOW) - YEAR_MS * (1 - (filed += 1) / (MAILS + 1)));
    dovecot.deliver(address, raw, receivedAt, filed < 0.8 * MAILS ? 'Archive' : 'INBOX');
  }
  for (const raw of vendors.flatMap((vendor) => receipts(vendor, '2026-11-25', 3, '15.49')))
    dovecot.deliver(address, raw, new Date('2026-11-25'));

  const folder = mkdtempSync(join(tmpdir(), 'renewals-bench-'));
  const env = { RENEWALS_DATA_DIR: folder, RENEWALS_NOW: NOW, RENEWALS_POLL_SECONDS: '3600', ...slack.env };
  await programJson(env, 'member', 'add', 'Alex', '--slack', 'UALEX');
  const services = await openServices(loadConfig(env, join(folder, '.env')));
  const service = await spawnService(env);
  try {
    await slack.attach(service.url);
    // The first download also has the server index the mailbox, which neither side should pay for.
    await downloadAll(dovecot.port, address);
    const bare = await downloadAll(dovecot.port, address);

    const servers = ['--imap', `imap://127.0.0.1:${dovecot.port}`, '--receiver', 'mx.google.com'];
    const connecting = spawnProgram(env, ['connect', 'imap', address, ...servers, '--password-stdin']);
    connecting.child.stdin.end(PASSWORD);
    const db = services.database.read;
    const when = async (isReached: () => Promise<unknown>) => {
      while (!(await isReached())) {
        if (connecting.child.exitCode) throw new Error(connecting.output.stderr);
        await pause(50);
      }
      return performance.now();
    };
    const began = await when(() => db.mailbox.count());
    const first = (await when(() => db.bill.count({ where: { state: 'live' } }))) - began;
    const whole = (await when(() => db.mailbox.count({ where: { backfilledAt: { not: null } } }))) - began;
    const peakMb = Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${service.pid}/status`, 'utf8'))![1]) / 1024;
    await when(
      async () => (await db.message.count({ where: { waiting: true } })) + (await db.staleVendor.count()) === 0,
    );

    // The server tells every idling client at once, so one of our own hears when the service does.
    const witness = await signIn(dovecot.port, address);
    await witness.mailboxOpen('INBOX', { readOnly: true });
    const toCard: number[] = [];
    for (const vendor of vendors) {
      await pause(1000);
      const noticed = new Promise<number>((resolve) => witness.once('exists', () => resolve(performance.now())));
      dovecot.deliver(address, priceChange(vendor, '2026-12-01', ['15.49', '17.99'], '2026-12-25'), new Date(NOW));
      await slack.waitFor('channel', `${vendor} is raising`);
      toCard.push(performance.now() - (await noticed));
    }
    witness.close();
    const [slowest, read] = [Math.max(...toCard), await db.mail.count()];
    return [
      {
        name: `Backfill of ${MAILS} mails on Dovecot (${(bare.bytes / 2 ** 20).toFixed(0)} MB, ${read} read)`,
        measured: `${seconds(whole)}: ${(whole / bare.ms).toFixed(2)} times as long`,
        baseline: `downloading every mail with bare imapflow: ${seconds(bare.ms)}`,
        goal: 'at most twice as long',
        met: whole <= 2 * bare.ms,
      },
      {
        name: 'From connecting to the first bills',
        measured: `${seconds(first)}: ${((100 * first) / whole).toFixed(0)}% of it`,
        baseline: `the whole backfill: ${seconds(whole)}`,
        goal: 'within a tenth',
        met: first <= whole / 10,
      },
      {
        name: 'Peak memory of the service, with Slack, through the backfill',
        measured: `${peakMb.toFixed(0)} MB`,
        baseline: `the mail itself: ${(bare.bytes / 2 ** 20).toFixed(0)} MB`,
        goal: 'under 300 MB',
        met: peakMb < 300,
      },
      {
        name: `From the server's IDLE notice to its Slack card, ${RISES} price rises`,
        measured: `slowest ${slowest.toFixed(0)} ms, median ${percentile(toCard, 0.5).toFixed(0)} ms`,
        baseline: 'the notice, as a bare imapflow client hears it',
        goal: 'within a second',
        met: slowest < 1000,
      },
    ];
  } finally {
    await service.kill();
    await Promise.all([services.database.close(), slack.close(), dovecot.close()]);
    rmSync(folder, { recursive: true, force: true });
  }
}
