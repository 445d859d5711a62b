import type { VNode } from 'preact';
import { MonthDownload } from './month-download.js';
import { button } from '../../../cards/blocks.js';
import { capitalised } from '../../../cards/decisions/decision-card.js';
import { memberNames } from '../../../ledger/members/members.js';
import { homeTotal, type HomeTotal, type Rates, type Sum } from '../../../bills/home-money.js';
import { conversionText, totalText } from '../../../cards/total-text.js';
import { loadRates } from '../../../ledger/rates.js';
import { spendingBetween } from '../../../reports/spending.js';
import { addDays, addMonths, formatMonth, monthName, type CalendarDate } from '../../../values/dates.js';
import { decimalsOf, formatMoney, sumByCurrency } from '../../../values/money.js';
import { chosenMonth, firstOfMonth } from './query.js';
import { Blocks, Panel } from '../parts/card.js';
import { percent, Plot, scaleTo } from '../parts/plot.js';
import { PressButton } from '../parts/press.js';
import { withQuery } from '../paths.js';
import type { View } from '../parts/view.js';
import type { Visit } from '../site.js';

const MONTHS = 12;
const BAR_SHARE = 0.6;

type Totals = Map<string, HomeTotal>;

function MonthChart({ months, spent, currency }: { months: CalendarDate[]; spent: Totals; currency: string }): VNode {
  const bars = months.map((month, index) => ({
    month,
    at: (index + 0.5) / months.length,
    money: { currency, amountMinor: spent.get(month.slice(0, 7))?.amountMinor ?? 0 },
  }));
  const scale = scaleTo(Math.max(...bars.map(({ money }) => money.amountMinor)));
  const width = BAR_SHARE / months.length;
  const rows = bars.map(({ month, money }) => ({ cells: [formatMonth(month), formatMoney(money)] }));
  return (
    <>
      <Plot
        description={`Spending by month in ${currency}. The figures follow.`}
        scale={scale}
        unit={10 ** decimalsOf(currency)}
        labels={bars.map(({ month, at }) => ({ at, text: monthName(month).slice(0, 3) }))}
        isCrowded
      >
        {bars.map(({ month, at, money }) => {
          const depth = scale.depthOf(money.amountMinor);
          return (
            <rect
              class="main"
              x={percent(at - width / 2)}
              y={percent(depth)}
              width={percent(width)}
              height={percent(1 - depth)}
              rx="3"
            >
              <title>{`${formatMonth(month)}: ${formatMoney(money)}`}</title>
            </rect>
          );
        })}
      </Plot>
      <details>
        <summary>The figures</summary>
        <Blocks card={{ blocks: [{ type: 'table', columns: ['Month', 'Spent'], rows }] }} />
      </details>
    </>
  );
}

function Breakdown({ title, spent, nameOf }: { title: string; spent: Totals; nameOf: (key: string) => string }): VNode {
  const parts = [...spent].toSorted(([, a], [, b]) => b.amountMinor - a.amountMinor);
  const most = Math.max(1, parts[0]?.[1].amountMinor ?? 0);
  return (
    <div>
      <h3>{title}</h3>
      <ul class="breakdown">
        {parts.map(([key, part]) => (
          <li>
            <span>{nameOf(key)}</span>
            <span>{totalText(part)}</span>
            <svg aria-hidden="true">
              <rect class="main" width={percent(Math.max(0, part.amountMinor) / most)} height="100%" rx="3" />
            </svg>
          </li>
        ))}
      </ul>
    </div>
  );
}

/** With no home currency, a household that pays in one currency sees its chart in that. */
function chartRates(rates: Rates, sums: readonly Sum[]): Rates {
  const [only, other] = sumByCurrency(sums);
  return !rates.isHome && only && !other ? { ...rates, currency: only.currency } : rates;
}

export async function spendingPage(visit: Visit): Promise<View> {
  const { ledger, member } = visit;
  const last = chosenMonth(visit);
  const first = addMonths(last, 1 - MONTHS);
  const months = Array.from({ length: MONTHS }, (_, index) => addMonths(first, index));
  const spending = await spendingBetween(ledger, member, first, addDays(addMonths(last, 1), -1));
  const nameOf = await memberNames(ledger);
  const all = [...spending.byMonth.values()].flat();
  const rates = chartRates(await loadRates(ledger, first), all);
  const total = homeTotal(all, rates);
  const totalsOf = (sums: Map<string, Sum[]>): Totals =>
    new Map([...sums].map(([key, some]) => [key, homeTotal(some, rates)]));
  const panel = (
    <Panel title={`${totalText(total).replace(/^about/, 'About')} in twelve months`}>
      <MonthChart months={months} spent={totalsOf(spending.byMonth)} currency={rates.currency} />
      <div class="columns even">
        <Breakdown title="By category" spent={totalsOf(spending.byCategory)} nameOf={capitalised} />
        <Breakdown title="By member" spent={totalsOf(spending.byMember)} nameOf={nameOf} />
      </div>
    </Panel>
  );
  const yearLink = (label: string, shift: number): VNode => (
    <a class="button" href={withQuery('/spending', { month: addMonths(last, shift).slice(0, 7) })}>
      {label}
    </a>
  );
  const body = (
    <div class="stack">
      {all.length > 0 ? panel : <p class="card">No charge is known for these months.</p>}
      <p class="note">
        {conversionText({ 'in all': total })} Charges less refunds, from mail and statements. A split bill counts by its
        shares.
      </p>
      {all.length > 0 && <MonthDownload months={months} today={ledger.today} />}
    </div>
  );
  return {
    title: 'Spending',
    section: '/spending',
    lead: `${formatMonth(first)} to ${formatMonth(last)}`,
    actions: [
      <PressButton button={button('Who owes whom', 'owes')} />,
      <PressButton button={button('Running costs', 'totals')} />,
      <PressButton button={button('Budgets', 'budget')} />,
      yearLink('‹ Earlier', -MONTHS),
      last < firstOfMonth(ledger.today) && yearLink('Later ›', MONTHS),
    ],
    body,
  };
}
