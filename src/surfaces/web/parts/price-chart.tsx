import type { VNode } from 'preact';
import { countOf } from '../../../cards/blocks.js';
import type { DatedPrice, ListedCharge } from '../../../ledger/bills/bill-history.js';
import { addDays, daysBetween, formatDate, type CalendarDate } from '../../../values/dates.js';
import { decimalsOf, formatMoney, formatPrice } from '../../../values/money.js';
import { Legend, percent, Plot, scaleTo } from './plot.js';

/** Room after the last price, so that one which is only announced shows as a step too. */
const TAIL_DAYS = 30;

interface PriceChartProps {
  /** Oldest first, and all in `currency`. */
  prices: DatedPrice[];
  charges: ListedCharge[];
  currency: string;
  today: CalendarDate;
}

function describe({ prices, charges }: PriceChartProps): string {
  const steps = prices.map((price) => `${formatPrice(price, price.interval)} from ${formatDate(price.from)}`);
  return [...steps, countOf(charges.length, 'charge')].join('; ');
}

export function PriceChart(props: PriceChartProps): VNode {
  const { prices, charges, currency, today } = props;
  const dates = [...prices.map(({ from }) => from), ...charges.map(({ date }) => date)].toSorted();
  const first = dates[0] ?? today;
  const tail = addDays(dates.at(-1) ?? today, TAIL_DAYS);
  const last = tail > today ? tail : today;
  const scale = scaleTo(Math.max(...[...prices, ...charges].map(({ amountMinor }) => amountMinor)));
  const x = (date: CalendarDate): string => percent(daysBetween(first, date) / daysBetween(first, last));
  const y = ({ amountMinor }: { amountMinor: number }): string => percent(scale.depthOf(amountMinor));
  const labels = [
    { at: 0, text: formatDate(first) },
    { at: 1, text: formatDate(last) },
  ];
  return (
    <>
      <Plot description={describe(props)} scale={scale} unit={10 ** decimalsOf(currency)} labels={labels}>
        {prices.map((price, index) => {
          const [before, after] = [prices[index - 1], prices[index + 1]];
          return (
            <g class={price.from > today ? 'step announced' : 'step'}>
              <title>{`${formatPrice(price, price.interval)} from ${formatDate(price.from)}`}</title>
              {before && <line x1={x(price.from)} x2={x(price.from)} y1={y(before)} y2={y(price)} />}
              <line x1={x(price.from)} x2={x(after?.from ?? last)} y1={y(price)} y2={y(price)} />
            </g>
          );
        })}
        {charges.map((charge) => (
          <circle class="second" cx={x(charge.date)} cy={y(charge)} r="3.5">
            <title>{`${formatMoney(charge)} on ${formatDate(charge.date)}`}</title>
          </circle>
        ))}
      </Plot>
      <Legend
        entries={[
          ...(prices.length > 0 ? [{ series: 'main' as const, text: 'Price' }] : []),
          ...(charges.length > 0 ? [{ series: 'second' as const, text: 'Charges' }] : []),
        ]}
      />
    </>
  );
}
