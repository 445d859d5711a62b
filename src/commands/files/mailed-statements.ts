import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { note, plainCard, text } from '../../cards/blocks.js';
import { pageOf } from '../../cards/paging.js';
import { MIND_THE_SENDER, statementBlocks } from '../../cards/statement-cards.js';
import { closeStatements, fetchStatement, OPEN_STATEMENT } from '../../intake/mailboxes/mailed-statements.js';
import { writeLedger } from '../../ledger/ledger.js';
import type { Rows } from '../../platform/database/database.js';
import { openScratch } from '../../platform/files/scratch.js';
import type { CommandInput, Form } from '../../ports/card.js';
import type { Attachment } from '../../readers/formats/mime/message.js';
import { senderOf } from '../../values/addresses.js';
import { Refusal } from '../../values/refusal.js';
import { defineCommand, type Call, type Command, type Reply } from '../command.js';
import { line, pageField, pageFor } from '../fields.js';
import { flagOf } from '../syntax.js';
import { importFlags, importReply } from './import.js';
import { STATEMENT_FIELDS } from './statement-flags.js';

type Offered = Rows.MailedStatement & { source: Rows.Source };

const idField = line("the statement's id");

/** Even a shared mailbox's are for its owner alone, as its other mail is. */
function openStatements({ services, member }: Call): Promise<Offered[]> {
  return services.database.read.mailedStatement.findMany({
    where: { ...OPEN_STATEMENT, source: { ownerId: member.id } },
    include: { source: true },
    orderBy: [{ date: 'desc' }, { id: 'asc' }],
  });
}

async function findStatement(call: Call, id: string): Promise<Offered> {
  const found = (await openStatements(call)).find((each) => each.id === id);
  if (!found) throw new Refusal('No such statement waits for you. It may have been imported already.');
  return found;
}

const list = defineCommand({
  name: 'statements',
  summary: 'The bank statements that came to your mailbox, and wait to be imported',
  input: z.object({ page: pageField }),
  who: 'member',
  async run(call, { page }) {
    const all = await openStatements(call);
    const { items, footer } = pageOf(all, pageFor(call, page), { command: 'statements', input: {} });
    const blocks = items.flatMap((each) => [
      ...statementBlocks(each, each.source.isPrivate),
      ...(call.surface === 'terminal' ? [note(`To import it: statements import ${each.id}`)] : []),
    ]);
    const opening = text(all.length > 0 ? MIND_THE_SENDER : 'None waits.');
    const data = all.map(({ id, fileName: file, sender, date }) => ({ id, file, sender, date }));
    return { card: { title: 'Statements in your mail', blocks: [opening, ...blocks, ...footer] }, data };
  },
});

async function importAttachment(
  call: Call,
  file: Attachment,
  name: string,
  flags: z.output<typeof importFlags>,
): Promise<Reply> {
  const scratch = openScratch(call.services.config.dataDir);
  try {
    const path = join(scratch.folder, 'statement');
    await writeFile(path, file.bytes, { mode: 0o600 });
    return await importReply(call, [{ name, path }], flags);
  } finally {
    scratch.remove();
  }
}

/** Undefined where no answer would help. */
function questionOf({ data }: Reply, input: CommandInput): Form | undefined {
  const refusal = z.array(z.object({ error: z.string() })).safeParse(data).data?.[0]?.error ?? '';
  const asked = STATEMENT_FIELDS.filter(({ name }) => refusal.includes(flagOf(name)));
  if (asked.length === 0) return undefined;
  return {
    title: 'One answer is missing',
    intro: [
      refusal
        .split(/(?<=\.) /)
        .filter((sentence) => !sentence.includes(' --'))
        .join(' '),
    ],
    fields: asked.map((field) => ({ ...field, required: true })),
    submitLabel: 'Import',
    press: { command: 'statements import', input },
  };
}

const importOne = defineCommand({
  name: 'statements import',
  summary: 'Fetch a statement from your mailbox, and import it',
  arguments: ['id'],
  input: importFlags.omit({ bill: true }).extend({ id: idField }),
  who: 'member',
  async run(call, { id, ...flags }) {
    const { services } = call;
    const offered = await findStatement(call, id);
    const { sourceId, source, fileName } = offered;
    const where = { sourceId, id: { in: [id] } };
    const file = await fetchStatement(services, offered);
    if (!file) {
      const gone = plainCard('That statement is gone', 'Its mail is no longer in the mailbox.');
      await writeLedger(services, (writing) => closeStatements(writing, where, null, gone));
      return { card: gone, data: [], failed: true };
    }
    const reply = await importAttachment(call, file, fileName, {
      ...flags,
      private: flags.private || source.isPrivate,
    });
    if (reply.failed) {
      const form = questionOf(reply, { id, ...flags });
      const blocks = [...reply.card.blocks, ...(form ? [note(`Add that to: statements import ${id}`)] : [])];
      return { ...reply, card: { ...reply.card, blocks }, form };
    }
    const done = plainCard(`${fileName} is imported`);
    await writeLedger(services, (writing) => closeStatements(writing, where, 'imported', done));
    return reply;
  },
});

const ignore = defineCommand({
  name: 'statements ignore',
  summary: "Be offered no more statements from this one's sender",
  arguments: ['id'],
  input: z.object({ id: idField }),
  who: 'member',
  async run(call, { id }) {
    const { sourceId, sender } = await findStatement(call, id);
    const same = (await openStatements(call)).filter((each) => senderOf(each.sender) === senderOf(sender));
    const card = plainCard('Nothing was imported', `Statements from ${senderOf(sender)} are no longer offered.`);
    const where = { sourceId, id: { in: same.map((each) => each.id) } };
    await writeLedger(call.services, (writing) => closeStatements(writing, where, 'refused', card));
    return { card, data: { sender } };
  },
});

export const mailedStatementCommands: Command[] = [list, importOne, ignore];
