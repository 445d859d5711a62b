import { rmSync } from 'node:fs';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { countOf, plainCard } from '../../cards/blocks.js';
import type { Reply, Terminal } from '../../commands/command.js';
import { runCommand } from '../../commands/run-command.js';
import { nameOfKind } from '../../ledger/history/findings.js';
import { readLedger } from '../../ledger/ledger.js';
import { actingMember } from '../../ledger/members/members.js';
import { renderCard } from '../../surfaces/cli/render-card.js';
import { formatDate } from '../../values/dates.js';
import { playAssistant } from './assistant.js';
import { startService, untilSignalled } from '../serve.js';
import { auditYear, type Audit } from './audit.js';
import { WEEKS_A_QUARTER, Year } from './play-year.js';
import { loadScript, type Script } from './script.js';
import { storyteller, wrapped } from './story.js';

interface DemoOptions {
  serve?: boolean;
  withoutRules?: boolean;
  everyDay?: boolean;
  weeks?: number;
}

const EXIT_ON_SIGNAL = { SIGINT: 130, SIGTERM: 143 };

function opening({ members, bills }: Script, { withoutRules }: DemoOptions): string {
  const names = new Intl.ListFormat('en-GB').format(members.map(({ name }) => name));
  return (
    `A simulated year. ${names} share a home and ${countOf(bills.length, 'bill')}, and ${withoutRules ? 'never grant a rule' : 'grant the rules that cards show them'}. ` +
    'They, their vendors and their bank are scripted. The product is the real one, on a scratch ledger, and nothing leaves this machine.'
  );
}

function verdictOf({ planted, unplanted, cards }: Audit): string[] {
  const count = (how: string | null): number => planted.filter(({ handled }) => handled === how).length;
  const quarters = cards.map((kinds) => Object.values(kinds).reduce((sum, each) => sum + each, 0));
  return [
    `Of ${countOf(planted.length, 'planted event')}, ${count('card')} got a card in time, rules covered ${count('rule')}, ${count('digest')} went to a digest, and ${count(null)} were missed.`,
    `Raised with nothing planted: ${unplanted.map(({ vendor, finding }) => `${vendor} (${nameOfKind(finding)})`).join(', ') || 'nothing'}.`,
    `Cards by quarter: ${quarters.join(', ')}.`,
  ];
}

async function quarterOf(year: Year): Promise<string> {
  const { data } = await year.run(undefined, { command: 'report', input: { weeks: WEEKS_A_QUARTER } });
  const { cards, silent } = z.object({ cards: z.number(), silent: z.number() }).parse(data);
  return `\nThe quarter to ${formatDate(year.today)}: ${countOf(cards, 'card')}, and ${countOf(silent, 'thing')} handled silently.`;
}

async function serveResult(year: Year, terminal: Terminal, signalled: Promise<void>): Promise<void> {
  const { config } = year.services;
  // Under the usual cookie, signing in here would sign the browser out of a real ledger on this machine.
  const service = await startService({ ...year.services, config: { ...config, port: 0 } }, { cookie: 'renewals-demo' });
  try {
    const services = { ...year.services, config: { ...config, port: service.port } };
    const member = await actingMember(await readLedger(services), undefined);
    const { data } = await runCommand({ services, member, surface: 'terminal' }, { command: 'login', input: {} });
    const { url } = z.object({ url: z.string() }).parse(data);
    terminal.print(
      `\nThe page shows the household on ${formatDate(year.today)}. This link signs you in as ${member.name}, once:`,
    );
    terminal.print(`${url}\nCtrl+C ends the demo and removes its ledger.`);
    await signalled;
  } finally {
    await service.stop();
  }
}

async function tellYear(year: Year, terminal: Terminal, options: DemoOptions): Promise<Reply> {
  const print = (text: string): void => terminal.print(wrapped(text).join('\n'));
  const { script } = year.world;
  print(opening(script, options));
  await year.play({ ...options, afterQuarter: async () => print(await quarterOf(year)) });
  const audit = await auditYear(year.services, script);
  const report = await year.run(undefined, { command: 'report', input: {} });
  const blocks = report.card.blocks.filter(({ type }) => type !== 'table' && type !== 'note');
  print(`\n${renderCard({ ...report.card, blocks })}\n\nAn assistant, over MCP`);
  await playAssistant(year.services, (line) => terminal.print(`  ${wrapped(line, 96).join('\n    ')}`));
  terminal.print('');

  const vendors = year.world.vendors.map(({ bill, taken, forgoneMinor }) => ({
    vendor: bill.vendor,
    taken,
    forgoneMinor,
  }));
  return {
    card: plainCard('The year against its script', ...verdictOf(audit)),
    data: { ...audit, report: report.data, vendors },
    failed: audit.unplanted.length > 0 || audit.planted.some(({ handled }) => handled === null),
  };
}

export async function runDemo(terminal: Terminal, options: DemoOptions): Promise<Reply | null> {
  const folder = await mkdtemp(join(tmpdir(), 'renewals-demo-'));
  // However it ends, the scratch ledger goes with it.
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  const interrupt = (signal: keyof typeof EXIT_ON_SIGNAL): never => process.exit(EXIT_ON_SIGNAL[signal]);
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);

  const script = loadScript();
  const onlooker = storyteller(script, (line) => terminal.print(line));
  const year = await Year.open(script, { folder, grantRules: !options.withoutRules, onlooker });
  try {
    const reply = await tellYear(year, terminal, options);
    if (!options.serve) return reply;
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
    const signalled = untilSignalled();
    terminal.print(renderCard(reply.card));
    await serveResult(year, terminal, signalled);
    return null;
  } finally {
    await year.services.database.close();
  }
}
