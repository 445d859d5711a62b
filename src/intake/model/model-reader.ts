import { plainCard } from '../../cards/blocks.js';
import { readLedger, writeLedger } from '../../ledger/ledger.js';
import { isModelCapReached, modelCentsThisMonth } from '../../ledger/history/model-spend.js';
import type { Services } from '../../ledger/services.js';
import { tell } from '../../outbox/messages.js';
import { ModelUnavailable, type Model } from '../../ports/model.js';
import type { ModelReader } from '../../readers/mail/model/model-reader.js';
import { formatMoney } from '../../values/money.js';
import { readerOf } from './reading.js';

export interface ModelUse {
  /** The mail can be tried again later, so a passing outage is thrown instead of read around. */
  mayWait: boolean;
  /** Who is told, once a month, that the built-in reader has taken over. Nobody, where nothing may be stored. */
  ownerId: string | null;
  onFallback?: (remark: string) => void;
}

/** After the model has been given up on, the mails behind that one do not each wait out the same outage. */
const REST_MS = 5 * 60_000;
/** Mail comes one at a time, so the rest of the cap is kept for the doubtful mail that is still to come. */
const SHARE_FOR_ANY_MAIL = 0.8;
const resting = new WeakMap<Model, { until: number; why: string }>();

/** The model within its monthly cap, where one is set up. */
export function modelFor(services: Services, { mayWait, ownerId, onFallback }: ModelUse): ModelReader | undefined {
  const { model } = services;
  if (!model) return undefined;
  const reader = readerOf(model);

  const fallBack = async (cause: 'cap' | 'outage', why: string): Promise<null> => {
    onFallback?.(`Read without ${model.title}. ${why}`);
    const { db, today } = await readLedger(services);
    const key = `model-${cause}:${today.slice(0, 7)}:${ownerId}`;
    if (ownerId === null || (await db.message.count({ where: { key } })) > 0) return null;
    const title = `The built-in reader has taken over from ${model.title}`;
    const card = plainCard(title, why, 'Mail is still read, and nothing is lost.');
    await writeLedger(services, (writing) => tell(writing, { key, to: ownerId, card }));
    return null;
  };

  return {
    name: reader.name,
    async read(letter, options) {
      const ledger = await readLedger(services);
      if (await isModelCapReached(ledger)) {
        const cap = formatMoney({ amountMinor: ledger.household.modelCapCents, currency: 'USD' });
        return fallBack('cap', `This month's cap of ${cap} is spent. To raise it: settings set model-cap AMOUNT`);
      }
      if (
        !options.isDoubtful &&
        (await modelCentsThisMonth(ledger)) >= SHARE_FOR_ANY_MAIL * ledger.household.modelCapCents
      )
        return null;
      const rest = resting.get(model);
      if (rest && rest.until > Date.now()) return fallBack('outage', rest.why);
      try {
        return await reader.read(letter, options);
      } catch (error) {
        if (!(error instanceof ModelUnavailable) || (mayWait && !error.lasting)) throw error;
        resting.set(model, { until: Date.now() + REST_MS, why: error.message });
        return fallBack('outage', error.message);
      }
    },
  };
}
