import { Refusal } from '../../../values/refusal.js';
import { isSharedSign, SHARED_SIGNS } from '../../formats/cells/currency-marks.js';
import { refusalAt } from '../../formats/line-refusal.js';
import type { FileContext } from '../file-context.js';
import type { TakenCurrency } from '../statement-file.js';

function takenFor(mark: string | null, line: number, { flags, remembered, home }: FileContext): TakenCurrency {
  const sharing = mark === null ? undefined : SHARED_SIGNS.get(mark);
  if (!sharing) {
    if (flags.currency) return { code: flags.currency, from: 'flag' };
    if (remembered.currency) return { code: remembered.currency, from: 'layout' };
    if (home) return home;
    throw new Refusal(
      'The file does not name its currency, and no home currency is set. Pass --currency with its code, such as GBP or EUR.',
    );
  }
  if (flags.currency && sharing.includes(flags.currency)) return { code: flags.currency, from: 'flag' };
  // With the flag spent on another shared sign, a dollar can only be the usual one.
  const dollar = flags.currency && mark === '$' ? 'USD' : undefined;
  const likely = [remembered.currency, home?.code, dollar, mark === 'rs' ? 'INR' : undefined];
  const code = likely.find((one) => one !== undefined && sharing.includes(one));
  if (code) return { code, from: 'sign' };
  const examples = sharing.slice(0, 4).join(', ');
  throw refusalAt(line, `"${mark}" stands for several currencies (${examples}). Pass --currency with the right code.`);
}

/** The currency of an amount, from its mark if it has one. */
export function settleCurrency(mark: string | null, line: number, context: FileContext): string {
  if (mark !== null && !isSharedSign(mark)) return mark;
  const taken = takenFor(mark, line, context);
  if (taken.from === 'flag') context.settled.currency = taken.code;
  context.taken ??= taken;
  return taken.code;
}
