import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { plainCard } from '../../../cards/blocks.js';
import type { Card } from '../../../ports/card.js';
import type { Call } from '../../../commands/command.js';
import { importReply } from '../../../commands/files/import.js';
import type { InputFile } from '../../../intake/files/input-file.js';
import { readLedger } from '../../../ledger/ledger.js';
import { explainDatabaseError } from '../../../platform/database/faults.js';
import { openScratch, type Scratch } from '../../../platform/files/scratch.js';
import { sameFigureIn } from '../../../values/money.js';
import { Refusal } from '../../../values/refusal.js';
import { keepStatements, type ImportFlags, type KeptStatement } from './kept-statement.js';
import { forThePage } from './page-wording.js';

const QUESTION_LIFE_MS = 15 * 60_000;

const FLAG_IN_REFUSAL = /--(currency|date-order|charges)\b/;

const importResults = z.array(
  z.object({
    file: z.string(),
    importId: z.string().nullish(),
    currencies: z.array(z.string()).optional(),
    error: z.string().optional(),
  }),
);

/** An account's earlier imports can settle the currency, which the file's own reading does not know of. */
function inCurrencyTaken(kept: KeptStatement, [currency, ...more]: readonly string[]): KeptStatement {
  if (!currency || more.length > 0) return kept;
  const transactions = kept.preview.transactions.map((row) => ({ ...row, ...sameFigureIn(row, currency) }));
  return { ...kept, preview: { ...kept.preview, transactions } };
}

/** Saved files on their way into the ledger. They are deleted once read, unless a statement waits for an answer. */
export class Upload {
  /** Null while it is being read. */
  result: Card | null = null;
  progress = { file: '', share: 0 };
  flags: ImportFlags = {};
  /** The statements that were refused for want of a flag, and the refusals that say which. */
  waiting: { file: InputFile; refusal: string }[] = [];
  kept: KeptStatement[] = [];
  readonly #scratch: Scratch;
  #expiry: NodeJS.Timeout | undefined;

  constructor(scratch: Scratch) {
    this.#scratch = scratch;
  }

  /** Never throws: whatever goes wrong becomes the result. */
  read(call: Call, files: InputFile[], flags: ImportFlags): Promise<void> {
    this.flags = flags;
    return this.#showResultOf(call, files, () => this.#import(call, files, flags));
  }

  /** Puts a statement's new reading in the place of its import. */
  readAgain(call: Call, { file, bytes, flags, importId }: KeptStatement): Promise<void> {
    return this.#showResultOf(call, [file], async () => {
      const { services, member } = call;
      const scratch = openScratch(services.config.dataDir, { upload: { memberId: member.id, names: [file.name] } });
      try {
        const path = join(scratch.folder, '0');
        await writeFile(path, bytes, { mode: 0o600 });
        const isStored =
          importId && (await (await readLedger(services)).db.import.count({ where: { batchId: importId } }));
        if (isStored)
          await (await import('../../../intake/files/undo-import.js')).undoImport(services, member, importId);
        return await this.#import(call, [{ path, name: file.name }], flags);
      } finally {
        scratch.remove();
      }
    });
  }

  async #import(call: Call, files: InputFile[], flags: ImportFlags): Promise<Card> {
    const statements = await keepStatements(call, files, flags);
    const places = new Map(files.map(({ name }, index) => [name, index]));
    const reply = await importReply(call, files, flags, (file, share) => {
      this.progress = { file, share: ((places.get(file) ?? 0) + share) / files.length };
    });
    const results = importResults.parse(reply.data);
    for (const [index, file] of files.entries()) {
      const { error = '', importId = null, currencies = [] } = results[index] ?? {};
      const kept = statements.find((statement) => statement.file === file);
      if (FLAG_IN_REFUSAL.test(error)) this.waiting.push({ file, refusal: error });
      if (kept && Boolean(kept.preview.refusal) === Boolean(error))
        this.kept.push(inCurrencyTaken({ ...kept, importId }, currencies));
    }
    return forThePage(
      reply.card,
      files.every((file) => this.kept.some((one) => one.file === file)),
    );
  }

  async #showResultOf(call: Call, files: readonly InputFile[], reading: () => Promise<Card>): Promise<void> {
    clearTimeout(this.#expiry);
    this.result = null;
    this.waiting = this.waiting.filter(({ file }) => !files.includes(file));
    this.kept = this.kept.filter(({ file }) => !files.includes(file));
    const card = await reading().catch((error: unknown) => {
      if (!(error instanceof Refusal)) call.services.log.error({ err: error }, 'An upload could not be imported');
      const cause = error instanceof Refusal ? error.message : explainDatabaseError(error);
      return plainCard('The import failed', cause ?? "The service's log has the cause.");
    });
    if (this.waiting.length === 0) this.#deleteFiles(call);
    this.#expiry = setTimeout(() => this.discard(call), QUESTION_LIFE_MS).unref();
    this.result = card;
  }

  discard(call: Pick<Call, 'services'>): void {
    clearTimeout(this.#expiry);
    [this.waiting, this.kept] = [[], []];
    this.#deleteFiles(call);
  }

  #deleteFiles({ services }: Pick<Call, 'services'>): void {
    try {
      this.#scratch.remove();
    } catch (error) {
      services.log.warn({ err: error }, 'Uploaded files could not be deleted');
    }
  }
}
