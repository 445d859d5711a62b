import { collectDefaultMetrics, Gauge, Registry } from 'prom-client';
import { readLedger } from '../../ledger/ledger.js';
import { modelCentsThisMonth } from '../../ledger/history/model-spend.js';
import type { Services } from '../../ledger/services.js';
import { visibleTo } from '../../ledger/members/viewer.js';
import { releaseVersion } from '../../platform/release.js';
import { isSyncing, takeVitals, type Watched } from './vitals.js';

interface Metric {
  name: string;
  help: string;
  label?: string;
  /** By label, where it has one. */
  value: number | Record<string, number>;
}

function tally(values: string[], always: string[] = []): Record<string, number> {
  const counts = Object.fromEntries(always.map((value) => [value, 0]));
  for (const value of values) counts[value] = (counts[value] ?? 0) + 1;
  return counts;
}

/** Whoever can reach the port can read these, so they name nobody and count no private bill. */
async function ledgerMetrics(services: Services): Promise<Metric[]> {
  const ledger = await readLedger(services);
  const { db, now } = ledger;
  const bill = visibleTo('channel');
  const bills = await db.bill.findMany({ where: { ...bill, state: 'live' }, select: { status: true } });
  const actions = await db.action.findMany({
    where: { bill, state: { notIn: ['done', 'stopped'] } },
    select: { state: true },
  });
  const failures = await db.jobFailure.findMany({ select: { name: true } });
  const mailboxes = (await db.connection.findMany({ where: { mailbox: { isNot: null } } })).map((mailbox) => {
    if (mailbox.revokedAt) return 'revoked';
    return isSyncing(mailbox, now, services.config.pollSeconds) ? 'syncing' : 'stalled';
  });
  return [
    {
      name: 'bills',
      help: 'Shared bills.',
      label: 'status',
      value: tally(
        bills.map(({ status }) => status),
        ['active'],
      ),
    },
    {
      name: 'decisions_open',
      help: 'Open decisions about shared bills.',
      value: await db.decision.count({ where: { bill, state: 'open' } }),
    },
    {
      name: 'actions',
      help: 'Unfinished mail to the vendors of shared bills.',
      label: 'state',
      value: tally(
        actions.map(({ state }) => state),
        ['planned', 'unknown'],
      ),
    },
    {
      name: 'messages_waiting',
      help: 'Messages for the channel that wait to be posted or updated.',
      value: await db.message.count({ where: { waiting: true, retired: false, memberId: null } }),
    },
    {
      name: 'mailboxes',
      help: 'Connected mailboxes.',
      label: 'state',
      value: tally(mailboxes, ['syncing', 'stalled', 'revoked']),
    },
    {
      name: 'mails_waiting',
      help: 'Mail that is known to exist and has yet to be read.',
      value: await db.waitingMail.count(),
    },
    {
      name: 'jobs_failing',
      help: 'Jobs whose last run failed.',
      label: 'kind',
      value: tally(failures.map(({ name }) => name)),
    },
    {
      name: 'model_spend_dollars',
      help: 'Spent on the model this month.',
      value: (await modelCentsThisMonth(ledger)) / 100,
    },
  ];
}

async function measure(services: Services, watched: Watched): Promise<Metric[]> {
  const vitals = await takeVitals(services, watched);
  const { running, waiting } = watched.jobs.health();
  const working = Object.fromEntries(Object.entries(vitals).map(([part, holds]) => [part, Number(holds)]));
  return [
    { name: 'build_info', help: 'The release that runs.', label: 'version', value: { [releaseVersion()]: 1 } },
    { name: 'working', help: '1 while this part works.', label: 'part', value: working },
    {
      name: 'jobs',
      help: 'Jobs that this process runs, and those that are due.',
      label: 'state',
      value: { running, waiting },
    },
    ...(vitals.database ? await ledgerMetrics(services) : []),
  ];
}

/** Gives a function that takes one scrape. */
export function openMetrics(
  services: Services,
  watched: Watched,
): () => Promise<{ contentType: string; text: string }> {
  const ofProcess = new Registry();
  // At its default of 10 ms, the event loop's monitor would keep an idle machine awake.
  collectDefaultMetrics({ register: ofProcess, eventLoopMonitoringPrecision: 200 });
  return async () => {
    const registry = Registry.merge([ofProcess]);
    for (const { name, help, label, value } of await measure(services, watched)) {
      const gauge = new Gauge({
        name: `renewals_${name}`,
        help,
        labelNames: label ? [label] : [],
        registers: [registry],
      });
      if (typeof value === 'number') gauge.set(value);
      else for (const [labelled, count] of Object.entries(value)) gauge.labels(labelled).set(count);
    }
    return { contentType: registry.contentType, text: await registry.metrics() };
  };
}
