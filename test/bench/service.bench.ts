import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as pause } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { startPubSub } from '../support/google/pubsub.js';
import { spawnService } from '../support/program.js';
import { startSlack } from '../support/slack/slack.js';
import { priceChange, receipts } from '../support/vendor-mails.js';
import { percentile, type Figure } from './figure.js';
import { madeUpName, scratchHousehold } from './scratch-household.js';

const RISES = 60;
const ALEX = 'alex@home.example';
const IDLE_MS = 45_000;
/** What the service imports with Slack, Gmail and Pub/Sub configured, on SQLite. */
const SDKS = [
  '@slack/bolt',
  'googleapis/build/src/apis/gmail/index.js',
  'googleapis/build/src/apis/calendar/index.js',
  '@google-cloud/pubsub',
  '@prisma/client/runtime/client',
  '@prisma/client/runtime/query_compiler_small_bg.sqlite.wasm-base64.mjs',
  '@prisma/adapter-better-sqlite3',
];

const residentMb = (pid: number) =>
  Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)], { encoding: 'utf8' })) / 1024;

async function bareProcess() {
  const script = `for (const name of ${JSON.stringify(SDKS)}) await import(name); console.log('ready'); setInterval(() => {}, 1000);`;
  const child = spawn(process.execPath, ['--input-type=module', '-e', script], {
    cwd: fileURLToPath(new URL('../..', import.meta.url)),
    env: { PATH: process.env['PATH'] },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  await once(child.stdout, 'data');
  return child;
}

export default async function service(): Promise<Figure[]> {
  const slack = await startSlack({ transport: 'socket' });
  const pubsub = await startPubSub();
  const home = await scratchHousehold(['Alex'], '2026-03-01T12:00:00Z', { ...slack.env, ...pubsub.env });
  const vendors = Array.from({ length: RISES }, (_, index) => madeUpName(index));
  for (const raw of vendors.flatMap((vendor) => receipts(vendor, '2026-02-25', 12, '15.49')))
    home.google.deliver(ALEX, raw);
  home.google.onNotification((notification) => pubsub.publish(notification));

  let running = await spawnService(home.env);
  const bare = await bareProcess();
  try {
    // The backfill may outlast the stand-in's patience.
    const { mailbox } = home.services.database.read;
    for (let waited = 0; waited < 300 && (await mailbox.count({ where: { backfilledAt: null } })) > 0; waited += 1)
      await pause(1000);
    await slack.waitFor('channel', `${RISES} recurring bills`);
    await running.stop();
    running = await spawnService(home.env);
    await slack.attach(running.url);
    await pause(IDLE_MS);
    const [idle, baseline] = [residentMb(running.pid), residentMb(bare.pid!)];

    const [toCard, roundTrips]: [number[], number[]] = [[], []];
    for (const vendor of vendors) {
      const raw = priceChange(vendor, '2026-03-01', ['15.49', '17.99'], '2026-03-25');
      const notifiedAt = performance.now();
      home.google.deliver(ALEX, raw);
      await slack.waitFor('channel', `${vendor} is raising`);
      toCard.push(performance.now() - notifiedAt);
      await pause(200);
      // Six cards in an hour would fold into one message.
      await home.services.database.write(({ db }) => db.message.updateMany({ data: { toldAt: new Date(0) } }));
      const calledAt = performance.now();
      for (const url of [home.google.url, home.google.url, slack.url]) await (await fetch(url)).arrayBuffer();
      roundTrips.push(performance.now() - calledAt);
    }
    const p95 = percentile(toCard, 0.95);
    return [
      {
        name: `From a Pub/Sub notification to its Slack card, ${RISES} price rises`,
        measured: `p95 ${p95.toFixed(0)} ms, median ${percentile(toCard, 0.5).toFixed(0)} ms`,
        baseline: `three bare calls to the stand-ins: p95 ${percentile(roundTrips, 0.95).toFixed(0)} ms`,
        goal: 'p95 under 250 ms',
        met: p95 < 250,
      },
      {
        name: `Memory of the service, idle for ${IDLE_MS / 1000} s after its start`,
        measured: `${idle.toFixed(0)} MB: ${(idle / baseline).toFixed(2)} times as much`,
        baseline: `a process that only imports the same SDKs: ${baseline.toFixed(0)} MB`,
      },
    ];
  } finally {
    bare.kill();
    await running.kill();
    pubsub.close();
    await slack.close();
    await home.close();
  }
}
