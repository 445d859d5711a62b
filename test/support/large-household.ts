import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { CommandInput } from '../../src/ports/card.js';
import { runCommand } from '../../src/commands/run-command.js';
import { reviewStale } from '../../src/review/review.js';
import { readLedger, writeLedger } from '../../src/ledger/ledger.js';
import { actingMember } from '../../src/ledger/members/members.js';
import type { Services } from '../../src/ledger/services.js';
import { recordInstruction } from '../../src/ledger/evidence/instructions.js';
import { addDays, addMonths } from '../../src/values/dates.js';

const MEMBERS = ['Alex', 'Sam', 'Robin'];
const SYLLABLES = ['bar', 'del', 'fin', 'gor', 'kas', 'lum', 'mer', 'nov', 'pex', 'tul'];
const CATEGORIES = ['hobby', 'office', 'garden', 'club', 'charity', 'school', 'pets', 'travel'];

const vendorOf = (index: number) =>
  `${Array.from(String(index).padStart(3, '0'), (digit) => SYLLABLES[Number(digit)]).join('')}ia`.toUpperCase();

/**
 * Three members' statements through the real import, so that a rebuild or a daily pass leaves the ledger as it is:
 * monthly bills with 50 charges each. One in 25 has just risen and so has an open card, and one in 20 is private.
 * Alex is the admin. It throws unless the ledger ends up with exactly that many bills and charges.
 */
export async function seedLargeHousehold(services: Services, { bills = 1000, chargesEach = 50 } = {}) {
  const run = async (command: string, input: CommandInput, as?: string) => {
    const member = await actingMember(await readLedger(services), as);
    return runCommand({ services, member, surface: 'terminal' }, { command, input });
  };
  await run('settings set', { key: 'timezone', value: 'UTC' });
  await run('settings set', { key: 'currency', value: 'USD' });
  for (const name of MEMBERS) await run('member add', { name });
  const { db, today } = await readLedger(services);

  const folder = mkdtempSync(join(tmpdir(), 'renewals-large-'));
  try {
    for (const [turn, name] of MEMBERS.entries()) {
      const lines = ['Date,Description,Amount,Currency'];
      for (let index = turn; index < bills; index += MEMBERS.length) {
        const last = addDays(today, -1 - (index % 27));
        for (let ago = 0; ago < chargesEach; ago += 1) {
          const price = (5 + (index % 60)) * (index % 25 === 0 && ago === 0 ? 1.2 : 1);
          lines.push(`${addMonths(last, -ago)},${vendorOf(index)} SUBSCRIPTION,-${price.toFixed(2)},USD`);
        }
      }
      const path = join(folder, `${name}.csv`);
      writeFileSync(path, lines.join('\n'));
      await run('import', { path: [path], account: `${name}'s bank`, charges: 'negative' }, name);
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }

  const found = await db.bill.findMany({ where: { state: 'live' }, select: { id: true, ownerId: true } });
  await writeLedger(services, async (writing) => {
    for (const [index, { id, ownerId }] of found.entries()) {
      const fields = { category: CATEGORIES[index % CATEGORIES.length] };
      await recordInstruction(writing, id, { kind: 'edit', fields }, { memberId: ownerId });
      if (index % 20 === 7) await writing.db.bill.update({ where: { id }, data: { isPrivate: true } });
    }
  });
  await reviewStale(services);

  const counts = { bills: await db.bill.count({ where: { state: 'live' } }), charges: await db.charge.count() };
  if (counts.bills !== bills || counts.charges !== bills * chargesEach)
    throw new Error(`The large household has ${counts.bills} bills and ${counts.charges} charges.`);
  return { ...counts, openDecisions: await db.decision.count({ where: { state: 'open' } }) };
}
