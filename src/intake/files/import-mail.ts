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
import { MEGABYTE } from '../../readers/limits.js';
import { readMail, type ModelReader } from '../../readers/mail/read-mail.js';
import { modelFor } from '../model/model-reader.js';
import { beginImport, completeImport, filesSourceOf } from './import-record.js';
import type { ImportOptions, ImportResult } from './import-result.js';
import { fileError, mailsIn, type SniffedFile } from './input-file.js';

const MAILS_A_TRANSACTION = 100;
const LONGEST_STRETCH_MS = 10;
const MOST_REMARKS = 20;
const MOST_BYTES_PUT_OFF = 48 * MEGABYTE;

interface Read {
  externalId: string;
  reading: MailReading | Unread;
}

/** One file's part of the import. */
interface Tally {
  file: SniffedFile;
  result: ImportResult & { read: number; added: number; remarks: string[] };
}

/** One mail of a file, and its place there. */
interface Entry {
  raw: Uint8Array;
  externalId: string;
  position: number;
  tally: Tally;
}

function remark({ result: { remarks } }: Tally, text: string): void {
  if (remarks.length < MOST_REMARKS && !remarks.includes(text)) remarks.push(text);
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
  /** Mail that the model gets once the doubtful mail has had its turn. */
  private readonly putOff: Entry[] = [];
  private bytesPutOff = 0;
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

  /** Null where the mail is put off. */
  private async read(entry: Entry, mayPutOff: boolean): Promise<MailReading | Unread | null> {
    const onFallback = (text: string): void => remark(entry.tally, text);
    const whole = modelFor(this.services, { mayWait: false, ownerId: this.options.member.id, onFallback });
    let isPutOff = false;
    const model: ModelReader | undefined = whole && {
      name: whole.name,
      async read(letter, request) {
        isPutOff ||= mayPutOff && !request.isDoubtful;
        return isPutOff ? null : whole.read(letter, request);
      },
    };
    const reading = await readMail(entry.raw, { homeCurrency: this.homeCurrency, model }).catch(
      (error: unknown): Unread => ({ verdict: 'unreadable', reason: fileError(error) }),
    );
    if (!isPutOff) return reading;
    this.known.add(entry.externalId);
    this.putOff.push(entry);
    this.bytesPutOff += entry.raw.length;
    return null;
  }

  private async keep(
    { externalId, position, tally }: Omit<Entry, 'raw'>,
    reading: MailReading | Unread | null,
  ): Promise<void> {
    if (!reading || !isWorthKeeping(reading)) return;
    this.known.add(externalId);
    this.waiting.push({ externalId, reading });
    if (reading.reason)
      remark(tally, tally.file.kind === 'mail' ? reading.reason : `Mail ${position}: ${reading.reason}`);
    if ('notices' in reading && reading.notices.length > 0) tally.result.added += 1;
    if (this.waiting.length >= MAILS_A_TRANSACTION) await this.flush();
  }

  private async catchUp(bytesLeft: number): Promise<void> {
    while (this.bytesPutOff > bytesLeft) {
      const entry = this.putOff.shift();
      if (!entry) return;
      this.bytesPutOff -= entry.raw.length;
      await this.keep(entry, await this.read(entry, false));
    }
  }

  private async take(found: MboxEntry, tally: Tally): Promise<MailReading | Unread | null> {
    const position = (tally.result.read += 1);
    if ('error' in found) {
      await this.keep(
        { externalId: `at-${found.bytesRead}`, position, tally },
        { verdict: 'unreadable', reason: found.error },
      );
      return null;
    }
    const externalId = createHash('sha1').update(found.raw).digest('hex');
    if (this.shared.has(externalId))
      remark(tally, 'It holds mail that was imported as shared. Undo that import first, to make its bills private.');
    if (this.known.has(externalId)) return null;
    const entry = { raw: found.raw, externalId, position, tally };
    const reading = await this.read(entry, true);
    await this.keep(entry, reading);
    await this.catchUp(MOST_BYTES_PUT_OFF);
    return reading;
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

  /** The result's counts and remarks are final once the import is complete. */
  async add(file: SniffedFile): Promise<ImportResult> {
    const tally: Tally = { file, result: { file: file.name, kind: 'mail', read: 0, added: 0, remarks: [] } };
    let stretchStart = performance.now();
    for await (const entry of mailsIn(file)) {
      const reading = await this.take(entry, tally);
      if (reading?.verdict === 'unreadable' && file.kind === 'mail')
        return { file: file.name, error: reading.reason ?? '' };
      if (performance.now() - stretchStart < LONGEST_STRETCH_MS) continue;
      this.options.onProgress?.(file.name, entry.bytesRead / file.size);
      await breathe();
      stretchStart = performance.now();
    }
    return tally.result;
  }

  async complete(): Promise<Pick<ImportResult, 'importId' | 'sourceIds'>> {
    await this.catchUp(0);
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
