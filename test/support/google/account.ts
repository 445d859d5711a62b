import { randomBytes } from 'node:crypto';

export interface StoredMessage {
  id: string;
  threadId: string;
  labels: string[];
  raw: Buffer;
  receivedAt: Date;
}

export interface DeliveryOptions {
  /** The Date header unless said. */
  receivedAt?: Date;
  /** INBOX unless said. */
  labels?: string[];
  /** Found from In-Reply-To unless said. */
  threadId?: string;
}

export interface CalendarEvent {
  id: string;
  status: string;
  summary?: string;
  description?: string;
  location?: string;
  start: { date?: string; dateTime?: string };
  end?: { date?: string; dateTime?: string };
  [more: string]: unknown;
}

/** Unfolded, but not decoded. */
export function headersOf(raw: Buffer): { name: string; value: string }[] {
  const head = raw.toString('latin1').split(/\r?\n\r?\n/, 1)[0] ?? '';
  return head.split(/\r?\n(?![ \t])/).map((line) => ({
    name: line.slice(0, line.indexOf(':')),
    value: line
      .slice(line.indexOf(':') + 1)
      .replace(/\r?\n/g, '')
      .trim(),
  }));
}

export function headerOf(raw: Buffer, name: string): string | undefined {
  return headersOf(raw).find((header) => header.name.toLowerCase() === name.toLowerCase())?.value;
}

/** One user's mail and calendar. */
export class Account {
  readonly messages = new Map<string, StoredMessage>();
  readonly events = new Map<string, CalendarEvent>();
  history: { id: bigint; change: object }[] = [];
  /** Past what a double holds, so that code which takes it for a number fails. */
  historyId = 900_000_000_000_000_000_001n;
  oldestHistoryId = 0n;
  watchedTopic: string | null = null;
  /** By the wall clock. Until then Gmail answers 429, and each call puts the end off by a minute. */
  limitedUntil: Date | null = null;

  constructor(readonly address: string) {}

  record(change: object) {
    this.historyId += 7n;
    this.history.push({ id: this.historyId, change });
  }

  add(raw: Buffer, options: DeliveryOptions): StoredMessage {
    const id = randomBytes(8).toString('hex');
    const answered = headerOf(raw, 'In-Reply-To');
    const parent = answered
      ? [...this.messages.values()].find((message) => headerOf(message.raw, 'Message-ID') === answered)
      : undefined;
    const dated = Date.parse(headerOf(raw, 'Date') ?? '');
    const message = {
      id,
      threadId: options.threadId ?? parent?.threadId ?? id,
      labels: options.labels ?? ['INBOX', 'UNREAD'],
      raw,
      receivedAt: options.receivedAt ?? new Date(Number.isNaN(dated) ? Date.now() : dated),
    };
    this.messages.set(id, message);
    this.record({ messagesAdded: [{ message: { id, threadId: message.threadId } }] });
    return message;
  }

  /** Newest first. */
  labelled(label?: string): StoredMessage[] {
    return [...this.messages.values()]
      .filter((message) => label === undefined || message.labels.includes(label))
      .toReversed()
      .toSorted((a, b) => b.receivedAt.getTime() - a.receivedAt.getTime());
  }
}
