import { z } from 'zod';
import { closeAccount } from './close-account.js';
import { button, plainCard } from '../../cards/blocks.js';
import { pagedTable } from '../../cards/paging.js';
import { readLedger } from '../../ledger/ledger.js';
import { groupBy } from '../../bills/lists.js';
import { formatDate } from '../../values/dates.js';
import { dateInZone } from '../../values/time-zones.js';
import { defineCommand, type Command } from '../command.js';
import { line, pageField, pageFor } from '../fields.js';
import { accountCurrency, accounts } from './accounts.js';
import { importCommand } from './import.js';
import { mailedStatementCommands } from './mailed-statements.js';
import { read } from './read.js';

const imports = defineCommand({
  name: 'imports',
  summary: 'Your imports, newest first',
  input: z.object({ page: pageField }),
  who: 'member',
  async run(call, { page }) {
    const { db, household } = await readLedger(call.services);
    const stored = await db.import.findMany({
      where: { memberId: call.member.id, completedAt: { not: null } },
      orderBy: { startedAt: 'desc' },
    });
    const data = [...groupBy(stored, ({ batchId }) => batchId)].flatMap(([id, [first, ...others]]) =>
      first
        ? [
            {
              id,
              file: first.fileName,
              date: dateInZone(first.startedAt, household.timezone),
              items: others.reduce((sum, { itemCount }) => sum + itemCount, first.itemCount),
            },
          ]
        : [],
    );
    const rows = data.map(({ id, file, date, items: count }) => ({
      cells: [file, formatDate(date), String(count), id],
      button: button('Undo', 'imports undo', { id }, { style: 'danger' }),
    }));
    const blocks = pagedTable(
      { columns: ['File', 'Date', 'Items', 'Id'], rows, none: 'You have imported nothing.' },
      pageFor(call, page),
      'imports',
    );
    return { card: { title: 'Imports', blocks }, data };
  },
});

const undo = defineCommand({
  name: 'imports undo',
  summary: 'Remove what an import brought',
  arguments: ['id'],
  input: z.object({ id: line("the import's id") }),
  who: 'member',
  async run({ services, member }, { id }) {
    const { undoImport } = await import('../../intake/files/undo-import.js');
    const file = await undoImport(services, member, id);
    return { card: plainCard('Undone', `The ledger is as if ${file} had never been imported.`), data: { id, file } };
  },
});

const skipped = defineCommand({
  name: 'skipped',
  summary: 'Your mail that was suspect or could not be read, and why',
  input: z.object({ page: pageField }),
  who: 'member',
  async run(call, { page }) {
    const { db } = await readLedger(call.services);
    const data = await db.mail.findMany({
      where: { source: { ownerId: call.member.id }, reason: { not: null } },
      select: { date: true, sender: true, verdict: true, reason: true },
      orderBy: { date: 'desc' },
    });
    const rows = data.map(({ date, sender, reason }) => ({
      cells: [formatDate(date), sender ?? 'unknown sender', reason ?? ''],
    }));
    const blocks = pagedTable(
      { columns: ['Date', 'From', 'Why'], rows, none: 'There is none.' },
      pageFor(call, page),
      'skipped',
    );
    return { card: { title: 'Skipped mail', blocks }, data };
  },
});

export const fileCommands: Command[] = [
  read,
  importCommand,
  imports,
  undo,
  ...mailedStatementCommands,
  accounts,
  closeAccount,
  accountCurrency,
  skipped,
];
