import { z } from 'zod';
import type { FeedAccount, FeedLine, FeedProblem, Pulled } from '../../ports/bank-feed.js';
import type { CalendarDate } from '../../values/dates.js';
import { isCurrency, toMinor } from '../../values/money.js';
import { serverWords } from '../server-words.js';

const id = z.union([z.string(), z.number().transform(String)]);
const words = z
  .string()
  .transform((text) => serverWords(text))
  .catch('');
/** Until the year 2200. A time in milliseconds is later. */
const seconds = z.coerce.number().min(0).max(7_258_118_400);

const transaction = z.object({
  id,
  posted: seconds,
  amount: id,
  description: words,
  payee: words,
  memo: words,
  pending: z.boolean().catch(false),
});

const account = z.object({
  id,
  name: words,
  currency: z.string(),
  'balance-date': seconds.catch(0),
  conn_id: id.optional(),
  org: z.object({ name: words, domain: words }).optional().catch(undefined),
  transactions: z.array(z.unknown()).nullish(),
});

const listedError = z.object({ code: words, msg: words, conn_id: id.nullish(), account_id: id.nullish() });

/** The protocol's first version has `errors` and `org`, and its second `errlist` and `connections`. */
const reply = z.object({
  accounts: z.array(z.unknown()),
  errors: z.array(words).catch([]),
  errlist: z.array(listedError).optional(),
  connections: z.array(z.object({ conn_id: id, name: words })).catch([]),
});

type ListedError = z.output<typeof listedError>;

/** What a server says of our asking, and not of the data. */
const ABOUT_THE_REQUEST = /date range|\d+ days|quota|rate limit|requests/i;

/** Banks give a day as its midnight or noon in UTC. */
const dayOf = (time: number): CalendarDate => new Date(time * 1000).toISOString().slice(0, 10);

/** Null for one that cannot be read, and undefined for one that is not booked yet. */
function lineOf(given: unknown, currency: string): FeedLine | null | undefined {
  const { data } = transaction.safeParse(given);
  if (data && (data.pending || data.posted === 0)) return undefined;
  const amountMinor = data
    ? toMinor(
        data.amount
          .trim()
          .replace(/^\+/, '')
          .replace(/^(-?)\./, '$10.'),
        currency,
      )
    : null;
  if (!data || amountMinor === null) return null;
  return {
    id: data.id,
    date: dayOf(data.posted),
    description: data.description || data.payee || data.memo,
    amountMinor,
    currency,
  };
}

/** Null where it is no SimpleFIN reply. */
export function readReply(json: unknown): Pulled | null {
  const { data } = reply.safeParse(json);
  if (!data) return null;
  const errors = (data.errlist ?? data.errors.map((msg): ListedError => ({ code: '', msg }))).filter(
    ({ code, msg }) => code !== 'gen.api' && !(/^(gen\.?)?$/.test(code) && ABOUT_THE_REQUEST.test(msg)),
  );
  const problems = errors.map(({ code, msg }): FeedProblem => ({
    message: msg || code,
    needsOwner: code.endsWith('.auth') || /attention|authenticat|log ?in/i.test(msg),
  }));
  const listed = data.accounts.flatMap((given) => {
    const { data: one } = account.safeParse(given);
    if (!one)
      problems.push({ message: 'One account is not as the protocol says, and is left out.', needsOwner: false });
    const bank =
      data.connections.find(({ conn_id }) => conn_id === one?.conn_id)?.name ??
      (one?.org?.name || one?.org?.domain) ??
      '';
    return one ? [{ ...one, bank }] : [];
  });
  type Listed = (typeof listed)[number];
  const names = ({ msg, conn_id, account_id }: ListedError, one: Listed): boolean => {
    if (account_id) return account_id === one.id;
    return conn_id ? conn_id === one.conn_id : one.bank !== '' && msg.includes(one.bank);
  };
  // An error that names nothing may be about any account.
  const isAbout = (error: ListedError, one: Listed): boolean =>
    names(error, one) || (!error.account_id && !error.conn_id && !listed.some((other) => names(error, other)));

  const accounts = listed.flatMap((one): FeedAccount[] => {
    const currency = one.currency.toUpperCase();
    // Points and miles have a URL for their currency.
    if (!isCurrency(currency)) return [];
    const name = (one.name.includes(one.bank) ? one.name : `${one.bank} ${one.name}`).trim() || 'Bank account';
    const read = (one.transactions ?? []).map((given) => lineOf(given, currency));
    if (read.includes(null))
      problems.push({ message: 'A line is not as the protocol says, and is left out.', needsOwner: false });
    const isWhole = !read.includes(null) && one['balance-date'] > 0 && !errors.some((error) => isAbout(error, one));
    // The same line, given twice, has one id. Two alike have two.
    const lines = [...new Map(read.flatMap((line) => (line ? [[JSON.stringify(line), line] as const] : []))).values()];
    // An account's id need only be unique at its bank.
    return [
      {
        id: `${one.conn_id ?? one.bank} ${one.id}`,
        name,
        lines,
        currentTo: isWhole ? dayOf(one['balance-date']) : null,
      },
    ];
  });
  return { accounts, problems };
}
