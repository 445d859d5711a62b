import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { readLedger, writeLedger } from '../../ledger/ledger.js';
import { storeMails, type Unread } from '../../ledger/evidence/mails.js';
import type { Services } from '../../ledger/services.js';
import { markStaleQuietly } from '../../ledger/evidence/stale-vendors.js';
import type { Rows } from '../../platform/database/database.js';
import { newId } from '../../platform/ids.js';
import { BUILT_IN_READER } from '../../readers/mail/read-letter.js';
import type { MailReading } from '../../readers/mail/mail.js';
import type { MboxEntry } from '../../readers/formats/mime/mbox.js';
import { readMail } from '../../readers/mail/read-mail.js';
import { modelFor } from '../model/model-reader.js';
import { beginImport, completeImport, filesSourceOf } from './import-record.js';
import type { ImportOptions, ImportResult } from './import-result.js';
import { fileError, mailsIn, type SniffedFile } from './input-file.js';

const MAILS_A_TRANSACTION = 100;
const LONGEST_STRETCH_MS = 10;
const MOST_REMARKS = 20;

interface Read {
  externalId: string;
  reading: MailReading | Unread;
}

/** What a model has read is kept even when it holds no bill, so that a second import does not pay for it again. */
function isWorthKeeping(reading: MailReading | Unread): boolean {
  if (!('notices' in reading) || reading.reason || reading.reader !== BUILT_IN_READER) return true;
  return reading.notices.length + reading.usage.length > 0;
}

/** Mail files imported together are one import: it counts once it is whole, and is undone as one. */
export class MailImport {
  private readonly batchId = newId();
  private readonly keys = new Set<string>();
  private waiting: Read[] = [];
  private stored = 0;
  private record: { id: string; source: Rows.Source } | null = null;

  private constructor(
    private readonly services: Services,
    private readonly options: ImportOptions,
    private readonly name: string,
    private readonly homeCurrency: string,
    /** Mail that an earlier import holds, and that no newer reader would read otherwise. */
    private readonly known: Set<string>,
    /** For a private import, the mail that a shared one brought before. */
    private readonly shared: ReadonlySet<string>,
  ) {}

  static async begin(services: Services, options: ImportOptions, firstFile: string): Promise<MailImport> {
    const { db, household } = await readLedger(services);
    const mails = await db.mail.findMany({
      where: {
        source: { kind: 'mail_files', ownerId: options.member.id },
        import: { completedAt: { not: null } },
        arrival: { not: null },
      },
      select: { externalId: true, reader: true, source: { select: { isPrivate: true } } },
    });
    const current = mails.filter(
      ({ reader }) => reader !== null && (reader === BUILT_IN_READER || !reader.startsWith('built-in/')),
    );
    const known = new Set(current.map(({ externalId }) => externalId));
    const shared = new Set(
      mails.flatMap(({ externalId, source }) => (options.isPrivate && !source.isPrivate ? externalId : [])),
    );
    return new MailImport(
      services,
      options,
      basename(firstFile),
      options.flags.currency ?? household.currency,
      known,
      shared,
    );
  }

  private async read(entry: MboxEntry, remark: (text: string) => void): Promise<Read | null> {
    if ('error' in entry)
      return { externalId: `at-${entry.bytesRead}`, reading: { verdict: 'unreadable', reason: entry.error } };
    const externalId = createHash('sha1').update(entry.raw).digest('hex');
    if (this.shared.has(externalId))
      remark('It holds mail that was imported as shared. Undo that import first, to make its bills private.');
    if (this.known.has(externalId)) return null;
    const model = modelFor(this.services, { mayWait: false, ownerId: this.options.member.id, onFallback: remark });
    const reading = await readMail(entry.raw, { homeCurrency: this.homeCurrency, model }).catch(
      (error: unknown): Unread => ({ verdict: 'unreadable', reason: fileError(error) }),
    );
    if (!isWorthKeeping(reading)) return null;
    this.known.add(externalId);
    return { externalId, reading };
  }

  private async flush(): Promise<void> {
    const mails = this.waiting;
    this.waiting = [];
    if (mails.length === 0) return;
    this.record = await writeLedger(this.services, async (writing) => {
      const { member } = this.options;
      const source = this.record?.source ?? (await filesSourceOf(writing, this.options));
      const id =
        this.record?.id ??
        (await beginImport(writing, {
          sourceId: source.id,
          memberId: member.id,
          fileName: this.name,
          batchId: this.batchId,
        }));
      for (const key of await storeMails(
        writing,
        mails.map((mail) => ({ ...mail, source, importId: id })),
      ))
        this.keys.add(key);
      return { id, source };
    });
    this.stored += mails.length;
  }

  async add(file: SniffedFile): Promise<ImportResult> {
    const remarks = new Set<string>();
    const remark = (text: string): void => {
      if (remarks.size < MOST_REMARKS) remarks.add(text);
    };
    const result = { file: file.name, kind: 'mail' as const, read: 0, added: 0 };
    let stretchStart = performance.now();
    for await (const entry of mailsIn(file)) {
      result.read += 1;
      const mail = await this.read(entry, remark);
      if (mail) {
        const { reading } = mail;
        this.waiting.push(mail);
        if (reading.verdict === 'unreadable' && file.kind === 'mail')
          return { file: file.name, error: reading.reason ?? '' };
        if (reading.reason) remark(file.kind === 'mail' ? reading.reason : `Mail ${result.read}: ${reading.reason}`);
        if ('notices' in reading && reading.notices.length > 0) result.added += 1;
        if (this.waiting.length >= MAILS_A_TRANSACTION) await this.flush();
      }
      if (performance.now() - stretchStart < LONGEST_STRETCH_MS) continue;
      this.options.onProgress?.(file.name, entry.bytesRead / file.size);
      await breathe();
      stretchStart = performance.now();
    }
    return { ...result, remarks: [...remarks] };
  }

  async complete(): Promise<Pick<ImportResult, 'importId' | 'sourceIds'>> {
    await this.flush();
    const { record } = this;
    if (!record) return { importId: null, sourceIds: [] };
    await writeLedger(this.services, async (writing) => {
      await completeImport(writing, record.id, { itemCount: this.stored });
      await markStaleQuietly(writing, this.keys);
    });
    return { importId: this.batchId, sourceIds: [record.source.id] };
  }
}
