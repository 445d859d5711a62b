import { spawnSync } from 'node:child_process';
import { writeLedger } from '../../src/ledger/ledger.js';
import { storeMails, type ReadMail } from '../../src/ledger/evidence/mails.js';
import { markStale } from '../../src/ledger/evidence/stale-vendors.js';
import { readMail } from '../../src/readers/mail/read-mail.js';
import { MAIN, programJson } from '../support/program.js';
import { receipts } from '../support/vendor-mails.js';
import { percentile, type Figure } from './figure.js';
import { madeUpName, scratchHousehold } from './scratch-household.js';

const BILLS_EACH = 40;

async function seededTeam(members: number) {
  const team = await scratchHousehold(
    Array.from({ length: members }, (_, index) => `Member${index}`),
    '2026-03-01T12:00:00Z',
  );
  for (const [position, source] of (await team.services.database.read.source.findMany()).entries()) {
    const mails: ReadMail[] = [];
    for (let bill = 0; bill < BILLS_EACH; bill += 1) {
      const last = `2026-02-${String(1 + (bill % 28)).padStart(2, '0')}`;
      for (const raw of receipts(madeUpName(position * BILLS_EACH + bill), last, 12, `${5 + bill}.99`)) {
        mails.push({
          source,
          externalId: `mail-${mails.length}`,
          reading: await readMail(raw, { homeCurrency: 'USD' }),
        });
      }
    }
    await writeLedger(team.services, async (writing) => markStale(writing, await storeMails(writing, mails)));
  }
  await programJson(team.env, 'tick');
  const bills = (await programJson(team.env, 'list')).length;
  if (bills !== members * BILLS_EACH)
    throw new Error(`${members * BILLS_EACH} bills were planted, and ${bills} found.`);
  return team;
}

async function dailyPassSeconds(env: Record<string, string>) {
  const seconds = [];
  for (const day of ['02', '03', '04']) {
    const started = performance.now();
    await programJson({ ...env, RENEWALS_NOW: `2026-03-${day}T12:00:00Z` }, 'tick');
    seconds.push((performance.now() - started) / 1000);
  }
  return percentile(seconds, 0.5);
}

function runMs(args: string[], env: Record<string, string>) {
  const started = performance.now();
  const { status } = spawnSync(process.execPath, args, { env, cwd: env['RENEWALS_DATA_DIR'] });
  if (status !== 0) throw new Error(`node ${args.join(' ')} ended with ${status}.`);
  return performance.now() - started;
}

/** The two are run by turns, so that a busy moment weighs on both. */
async function startUp(): Promise<Figure> {
  const home = await seededTeam(1);
  const { RENEWALS_DATA_DIR, RENEWALS_NOW } = home.env;
  const env = { RENEWALS_DATA_DIR, RENEWALS_NOW };
  const runs = Array.from({ length: 21 }, () => ({ bare: runMs(['-e', '0'], env), list: runMs([MAIN, 'list'], env) }));
  await home.close();
  const [bare, list] = (['bare', 'list'] as const).map((kind) =>
    percentile(
      runs.map((run) => run[kind]),
      0.5,
    ),
  ) as [number, number];
  return {
    name: `renewals list, with ${BILLS_EACH} bills`,
    measured: `${list.toFixed(0)} ms: ${(list / bare).toFixed(1)} times as long`,
    baseline: `node -e 0 takes ${bare.toFixed(0)} ms`,
  };
}

export default async function team(): Promise<Figure[]> {
  const list = await startUp();
  const seconds = [];
  for (const members of [5, 50]) {
    const seeded = await seededTeam(members);
    seconds.push(await dailyPassSeconds(seeded.env));
    await seeded.close();
  }
  const [tenth = 0, whole = 0] = seconds;
  return [
    list,
    {
      name: 'renewals tick, for 50 members, 50 mailboxes and 2,000 bills with a year of receipts each',
      measured: `${whole.toFixed(1)} s: ${(whole / tenth).toFixed(1)} times as long`,
      baseline: `a tenth of that takes ${tenth.toFixed(1)} s`,
      goal: 'at most fifteen times as long',
      met: whole <= 15 * tenth,
    },
  ];
}
