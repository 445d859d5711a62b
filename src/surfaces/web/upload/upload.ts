import { z } from 'zod';
import { plainCard } from '../../../cards/blocks.js';
import type { Card } from '../../../ports/card.js';
import type { Call } from '../../../commands/command.js';
import { importReply, type importFlags } from '../../../commands/files/import.js';
import type { InputFile } from '../../../intake/files/input-file.js';
import { explainDatabaseError } from '../../../platform/database/faults.js';
import type { Scratch } from '../../../platform/files/scratch.js';
import { Refusal } from '../../../values/refusal.js';
import { forThePage } from './page-wording.js';

const QUESTION_LIFE_MS = 15 * 60_000;

const FLAG_IN_REFUSAL = /--(currency|date-order|charges)\b/;

const importResults = z.array(
  z.object({ file: z.string(), importId: z.string().nullish(), error: z.string().optional() }),
);

type ImportFlags = z.output<typeof importFlags>;

/** Saved files on their way into the ledger. They are deleted once read, unless a statement waits for an answer. */
export class Upload {
  /** Null while it is being read. */
  result: Card | null = null;
  progress = { file: '', share: 0 };
  flags: ImportFlags = {};
  /** The statements that were refused for want of a flag, and the refusals that say which. */
  waiting: { file: InputFile; refusal: string }[] = [];
  readonly #scratch: Scratch;
  #expiry: NodeJS.Timeout | undefined;

  constructor(scratch: Scratch) {
    this.#scratch = scratch;
  }

  /** Never throws: whatever goes wrong becomes the result. */
  async read(call: Call, files: InputFile[], flags: ImportFlags): Promise<void> {
    clearTimeout(this.#expiry);
    this.result = null;
    this.waiting = [];
    this.flags = flags;
    const places = new Map(files.map(({ name }, index) => [name, index]));
    let card: Card;
    try {
      const reply = await importReply(call, files, flags, (file, share) => {
        this.progress = { file, share: ((places.get(file) ?? 0) + share) / files.length };
      });
      const results = importResults.parse(reply.data);
      this.waiting = files.flatMap((file, index) => {
        const refusal = results[index]?.error ?? '';
        return FLAG_IN_REFUSAL.test(refusal) ? [{ file, refusal }] : [];
      });
      card = forThePage(reply.card, results);
    } catch (error) {
      if (!(error instanceof Refusal)) call.services.log.error({ err: error }, 'An upload could not be imported');
      const cause = error instanceof Refusal ? error.message : explainDatabaseError(error);
      card = plainCard('The import failed', cause ?? "The service's log has the cause.");
    }
    if (this.waiting.length === 0) this.discard(call);
    else this.#expiry = setTimeout(() => this.discard(call), QUESTION_LIFE_MS).unref();
    this.result = card;
  }

  discard({ services }: Pick<Call, 'services'>): void {
    clearTimeout(this.#expiry);
    this.waiting = [];
    try {
      this.#scratch.remove();
    } catch (error) {
      services.log.warn({ err: error }, 'Uploaded files could not be deleted');
    }
  }
}
