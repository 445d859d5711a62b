import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { reportFailingJobs } from '../../../src/app/monitoring/failing-jobs.js';
import { createHeartbeat } from '../../../src/app/monitoring/heartbeat.js';
import { monitoringRoutes } from '../../../src/app/monitoring/monitoring-routes.js';
import { startMonitoring } from '../../../src/app/monitoring/start-monitoring.js';
import { takeVitals } from '../../../src/app/monitoring/vitals.js';
import { startHttpServer } from '../../../src/platform/http/server.js';
import { createLog, silentLog } from '../../../src/platform/log.js';
import { addressOf, testHousehold, type TestHousehold } from '../../support/household.js';
import { withPriceRise } from '../../support/situations.js';

function watchedBy(home: TestHousehold) {
  const state = { jobsRun: true, chatProblem: null as string | null };
  return Object.assign(state, {
    jobs: { health: () => ({ ok: state.jobsRun, problem: null, running: 0, waiting: 0 }) },
    chats: [{ chat: home.chat.chat, problem: () => state.chatProblem }],
  });
}

async function startMonitor() {
  const beats: (string | undefined)[] = [];
  const server = createServer((request, response) => response.end(String(beats.push(request.headers.authorization))));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { beats, server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/ping/a-secret-path` };
}

async function probesOf(home: TestHousehold, watched = watchedBy(home)) {
  const routes = monitoringRoutes(home.services, watched);
  const server = await startHttpServer({ host: '127.0.0.1', port: 0, routes, log: silentLog });
  onTestFinished(() => server.close());
  return (path: string) => fetch(`http://127.0.0.1:${server.port}${path}`);
}

const failFor = (home: TestHousehold, minutes: number, name: string, subject = 'all') =>
  home.services.database.bookkeep((db) =>
    db.jobFailure.create({
      data: {
        name,
        subject,
        attempts: 5,
        error: 'Secret Club broke',
        failingSince: new Date(Date.now() - minutes * 60_000),
        retryAt: new Date(),
      },
    }),
  );

test('without its jobs or its database the service is alive, but not ready', async () => {
  const home = await testHousehold();
  const watched = watchedBy(home);
  const get = await probesOf(home, watched);
  const statuses = async () => [(await get('/healthz')).status, (await get('/readyz')).status];
  expect(await statuses()).toEqual([200, 200]);
  watched.jobsRun = false;
  expect(await statuses()).toEqual([200, 503]);
  watched.jobsRun = true;
  await home.services.database.write(({ db }) => db.$executeRaw`DROP TABLE "Household"`);
  expect(await statuses()).toEqual([200, 503]);
  expect(await (await get('/metrics')).text()).toContain('renewals_working{part="database"} 0');
});

test('metrics count shared bills, and name nobody', async () => {
  const { home } = await withPriceRise({ isPrivate: true });
  await home.run('add Gym --amount 30 --every P1M --next 2026-03-20');
  await failFor(home, 1, 'calendar.sync');
  const response = await (await probesOf(home))('/metrics');
  const text = await response.text();
  expect(response.headers.get('content-type')).toContain('version=0.0.4');
  expect(text.split('\n')).toEqual(
    expect.arrayContaining([
      'renewals_bills{status="active"} 1',
      'renewals_decisions_open 0',
      'renewals_mailboxes{state="syncing"} 1',
      'renewals_jobs_failing{kind="calendar.sync"} 1',
      expect.stringMatching(/^process_resident_memory_bytes \d/),
    ]),
  );
  expect(text).not.toMatch(/Streamly|Gym|Alex|home\.example|Secret Club/i);
});

test('each part that stops working shows in the vitals', async () => {
  const home = await testHousehold();
  const watched = watchedBy(home);
  const failing = async () =>
    Object.entries(await takeVitals(home.services, watched)).flatMap(([part, holds]) => (holds ? [] : part));
  expect(await failing()).toEqual(['daily_pass']);
  await home.connect('Alex');
  expect(await failing()).toEqual([]);
  home.setClock('2026-03-02T00:30:00Z');
  expect(await failing()).toEqual(['mailboxes']);
  home.setClock('2026-03-02T01:30:00Z');
  expect(await failing()).toEqual(['daily_pass', 'mailboxes']);
  await home.settle();
  await failFor(home, 5, 'calendar.sync');
  expect(await failing()).toEqual([]);
  await failFor(home, 61, 'outbox.deliver');
  watched.chatProblem = 'The socket is closed.';
  expect(await failing()).toEqual(['jobs', 'chat']);
  home.google.revoke(addressOf('Alex'));
  await home.settle();
  expect(await failing()).toContain('mailboxes');
});

test('the heartbeat goes only while all is well, and its address stays out of the log', async () => {
  const { beats, url, server } = await startMonitor();
  const lines: string[] = [];
  const beat = createHeartbeat(
    url.replace('//', '//me:pass@'),
    createLog('debug', { write: (line) => lines.push(line) }),
  );
  const well = { database: true, jobs: true, daily_pass: true, mailboxes: true, chat: true };
  const { signal } = new AbortController();
  for (const vitals of [well, { ...well, mailboxes: false }, { ...well, mailboxes: false }, well])
    await beat(vitals, signal);
  expect(beats).toEqual(Array(2).fill(`Basic ${btoa('me:pass')}`));
  server.removeAllListeners('request').on('request', (request) => request.socket.destroy());
  await beat(well, signal);
  expect(lines.map((line) => JSON.parse(line).message)).toEqual([
    'The heartbeat is withheld until these work: mailboxes',
    'The heartbeat is being sent',
    'The heartbeat monitor cannot be reached',
  ]);
  expect(lines.join()).not.toContain('a-secret-path');
});

test('a started service beats without being asked', async () => {
  const { beats, url } = await startMonitor();
  const home = await testHousehold({ env: { RENEWALS_HEARTBEAT_URL: url } });
  await home.settle();
  const monitoring = startMonitoring(home.services, watchedBy(home));
  await expect.poll(() => beats.length).toBe(1);
  await monitoring.stop();
});

test('an admin is told once of a job that keeps failing, with no detail, and again of a later spell', async () => {
  const home = await testHousehold();
  const report = async () => {
    await reportFailingJobs(home.services);
    await home.settle();
    return home.chat.posts.map(({ to, card }) => `${to}: ${card.title}`);
  };
  const mend = (subject?: string) =>
    home.services.database.bookkeep((db) => db.jobFailure.deleteMany({ where: { subject } }));
  await failFor(home, 30, 'some.job', 'young');
  await failFor(home, 90, 'mailbox.other');
  expect(await report()).toEqual([]);

  await failFor(home, 90, 'some.job', 'oldest');
  await failFor(home, 80, 'some.job', 'old');
  expect(await report()).toEqual(['Alex: Some of my work keeps failing']);
  expect(home.postsTo('Alex').join()).not.toContain('Secret Club');
  await mend('oldest');
  expect(await report()).toEqual(['Alex: Some of my work keeps failing']);
  await mend();
  expect(await report()).toEqual(['Alex: My work runs again']);
  await failFor(home, 70, 'some.job');
  expect(await report()).toHaveLength(2);
});
