import { plainCard } from '../cards/blocks.js';
import { ClaudeUnavailable } from '../providers/claude/errors.js';
import { readLedger, writeLedger } from '../ledger/ledger.js';
import { isModelCapReached } from '../ledger/history/model-spend.js';
import type { Services } from '../ledger/services.js';
import { tell } from '../outbox/messages.js';
import type { ModelReader } from '../readers/mail/model/model-reader.js';
import { formatMoney } from '../values/money.js';

export interface ModelUse {
  /** The mail can be tried again later, so a passing outage is thrown instead of read around. */
  mayWait: boolean;
  /** Who is told, once a month, that the built-in reader has taken over. Nobody, where nothing may be stored. */
  ownerId: string | null;
  onFallback?: (why: string) => void;
}

/** After Claude has been given up on, the mails behind that one do not each wait out the same outage. */
const REST_MS = 5 * 60_000;
const resting = new WeakMap<object, { until: number; why: string }>();

async function fallBack(
  services: Services,
  { ownerId, onFallback }: ModelUse,
  cause: 'cap' | 'outage',
  why: string,
): Promise<null> {
  onFallback?.(why);
  const { db, today } = await readLedger(services);
  const key = `claude-${cause}:${today.slice(0, 7)}:${ownerId}`;
  if (ownerId === null || (await db.message.count({ where: { key } })) > 0) return null;
  const card = plainCard(
    'The built-in reader has taken over from Claude',
    why,
    'Mail is still read, and nothing is lost.',
  );
  await writeLedger(services, (writing) => tell(writing, { key, to: ownerId, card }));
  return null;
}

/** Claude within its monthly cap, where a key is set. */
export function modelFor(services: Services, use: ModelUse): ModelReader | undefined {
  const { claude } = services;
  if (!claude) return undefined;
  return {
    name: claude.reader.name,
    async read(letter, options) {
      const ledger = await readLedger(services);
      if (await isModelCapReached(ledger)) {
        const cap = formatMoney({ amountMinor: ledger.household.modelCapCents, currency: 'USD' });
        return fallBack(
          services,
          use,
          'cap',
          `This month's cap of ${cap} is spent. To raise it: settings set model-cap AMOUNT`,
        );
      }
      const rest = resting.get(claude);
      if (rest && rest.until > Date.now()) return fallBack(services, use, 'outage', rest.why);
      try {
        return await claude.reader.read(letter, options);
      } catch (error) {
        if (!(error instanceof ClaudeUnavailable) || (use.mayWait && !error.lasting)) throw error;
        resting.set(claude, { until: Date.now() + REST_MS, why: error.message });
        return fallBack(services, use, 'outage', error.message);
      }
    },
  };
}
