import type { VNode } from 'preact';
import { button } from '../../../cards/blocks.js';
import { capitalised } from '../../../cards/decisions/decision-card.js';
import { memberNames } from '../../../ledger/members/members.js';
import { spendingBetween, type Spending, type Spent } from '../../../reports/spending.js';
import { addDays, addMonths, formatMonth, monthName, type CalendarDate } from '../../../values/dates.js';
import { decimalsOf, formatMoney, formatTotal } from '../../../values/money.js';
import { chosenMonth, firstOfMonth } from './query.js';
import { Blocks, Panel } from '../parts/card.js';
import { percent, Plot, scaleTo } from '../parts/plot.js';
import { PressButton } from '../parts/press.js';
import { withQuery } from '../paths.js';
import type { View } from '../parts/view.js';
import type { Visit } from '../site.js';

const MONTHS = 12;
const BAR_SHARE = 0.6;

function MonthChart({ months, spent, currency }: { months: CalendarDate[]; spent: Spent[]; currency: string }): VNode {
  const bars = months.map((month, index) => ({
    month,
    at: (index + 0.5) / months.length,
    money: { currency, amountMinor: spent.find(({ key }) => month.startsWith(key))?.amountMinor ?? 0 },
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

function Breakdown({
  title,
  spent,
  nameOf,
}: {
  title: string;
  spent: Spent[];
  nameOf: (key: string) => string;
}): VNode {
  const most = Math.max(1, ...spent.map(({ amountMinor }) => amountMinor));
  return (
    <div>
      <h3>{title}</h3>
      <ul class="breakdown">
        {spent.map((part) => (
          <li>
            <span>{nameOf(part.key)}</span>
            <span>{formatMoney(part)}</span>
            <svg aria-hidden="true">
              <rect class="main" width={percent(Math.max(0, part.amountMinor) / most)} height="100%" rx="3" />
            </svg>
          </li>
        ))}
      </ul>
    </div>
  );
}

export async function spendingPage(visit: Visit): Promise<View> {
  const { ledger, member } = visit;
  const last = chosenMonth(visit);
  const first = addMonths(last, 1 - MONTHS);
  const months = Array.from({ length: MONTHS }, (_, index) => addMonths(first, index));
  const spending = await spendingBetween(ledger, member, first, addDays(addMonths(last, 1), -1));
  const nameOf = await memberNames(ledger);
  const isHome = (currency: string): number => Number(currency === ledger.household.currency);
  const currencies = [...new Set(spending.byMonth.map(({ currency }) => currency))].toSorted(
    (a, b) => isHome(b) - isHome(a) || a.localeCompare(b),
  );
  const panels = currencies.map((currency) => {
    const part = (name: keyof Spending): Spent[] => spending[name].filter((spent) => spent.currency === currency);
    return (
      <Panel title={`${formatTotal(part('byMonth'))} in twelve months`}>
        <MonthChart months={months} spent={part('byMonth')} currency={currency} />
        <div class="columns even">
          <Breakdown title="By category" spent={part('byCategory')} nameOf={capitalised} />
          <Breakdown title="By member" spent={part('byMember')} nameOf={nameOf} />
        </div>
      </Panel>
    );
  });
  const yearLink = (label: string, shift: number): VNode => (
    <a class="button" href={withQuery('/spending', { month: addMonths(last, shift).slice(0, 7) })}>
      {label}
    </a>
  );
  const body = (
    <div class="stack">
      {panels.length > 0 ? panels : <p class="card">No charge is known for these months.</p>}
      <p class="note">
        Charges less refunds, from mail and statements. Each currency stands alone. A split bill counts by its shares.
      </p>
    </div>
  );
  return {
    title: 'Spending',
    section: '/spending',
    lead: `${formatMonth(first)} to ${formatMonth(last)}`,
    actions: [
      <PressButton button={button('Who owes whom', 'owes')} />,
      <PressButton button={button('Running costs', 'totals')} />,
      yearLink('‹ Earlier', -MONTHS),
      last < firstOfMonth(ledger.today) && yearLink('Later ›', MONTHS),
    ],
    body,
  };
}
