import { contains, cover, type Span } from '../../language/span.js';
import { cadenceOfAmount } from '../roles/cadences.js';
import type { Read, Values } from '../roles/values.js';
import { titleOf } from './store-items.js';

/** A row that names a plan, and the sentence under it that says how the plan renews. */
export interface PlanBlock {
  span: Span;
  plan: Read<string>;
  /** Where the row says that it starts as a trial. */
  trial: Span | undefined;
}

const MAX_BLOCKS = 20;

/** The plans of a sign-up that has several, each on its own terms. */
export function readPlanBlocks(values: Values): PlanBlock[] {
  const { mail, amounts, cadences } = values;
  const rates = amounts.filter((amount) => !amount.incidental && cadenceOfAmount(mail, amount, cadences));
  const blocks = rates.slice(0, MAX_BLOCKS).flatMap((rate): PlanBlock[] => {
    const [terms, row] = [mail.line(rate), mail.lineAbove(rate)];
    if (!row || !mail.words(row).includes('\t') || mail.words(terms).includes('\t')) return [];
    const [trial] = mail.cues('trialWord', row);
    const title = titleOf(values, row);
    const isOffered = trial !== undefined || rates.some((other) => contains(row, other));
    if (!title || !isOffered || !mail.says('renewsItself', terms)) return [];
    return [{ span: cover(row, terms), plan: { ...title, value: title.value.split(', ')[0] ?? title.value }, trial }];
  });
  const distinct = [...new Map(blocks.map((block) => [block.plan.value, block])).values()];
  return distinct.length > 1 ? distinct : [];
}
