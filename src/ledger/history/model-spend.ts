import type { Model } from '../../ports/model.js';
import { readLedger, type LedgerStore, type Ledger } from '../ledger.js';

const MICRO_USD_A_CENT = 10_000;

async function recordModelSpend(store: LedgerStore, cost: number): Promise<void> {
  const month = (await readLedger(store)).today.slice(0, 7);
  const microUsd = Math.ceil(cost);
  await store.database.write(({ db }) =>
    db.modelSpend.upsert({
      where: { month },
      create: { month, microUsd },
      update: { microUsd: { increment: microUsd } },
    }),
  );
}

/** The same model, with the cost of each answer counted towards the month's cap. */
export function metered(store: LedgerStore, model: Model): Model {
  return {
    ...model,
    async ask(question) {
      const reply = await model.ask(question);
      if (reply.microUsd > 0) await recordModelSpend(store, reply.microUsd);
      return reply;
    },
  };
}

export async function modelCentsThisMonth({ db, today }: Ledger): Promise<number> {
  const spend = await db.modelSpend.findUnique({ where: { month: today.slice(0, 7) } });
  return Number(spend?.microUsd ?? 0) / MICRO_USD_A_CENT;
}

export async function isModelCapReached(ledger: Ledger): Promise<boolean> {
  return (await modelCentsThisMonth(ledger)) >= ledger.household.modelCapCents;
}
