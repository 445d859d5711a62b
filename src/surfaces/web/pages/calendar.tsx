import type { VNode } from 'preact';
import { button } from '../../../cards/blocks.js';
import {
  addDays,
  addMonths,
  daysBetween,
  formatDate,
  formatMonth,
  monthName,
  weekday,
  type CalendarDate,
} from '../../../values/dates.js';
import { formatMoney } from '../../../values/money.js';
import { homeTotal } from '../../../bills/home-money.js';
import { conversionText, totalText } from '../../../cards/total-text.js';
import { loadRates } from '../../../ledger/rates.js';
import type { Visit } from '../site.js';
import { PressButton } from '../parts/press.js';
import type { View } from '../parts/view.js';
import { billPath, withQuery } from '../paths.js';
import { comingDays, type Coming } from './coming-days.js';
import { chosenMonth, firstOfMonth, parameterOf } from './query.js';

const WEEKDAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];
const MOST_A_DAY = 4;
const MONTHS_AHEAD = 36;

function monthPath(date: CalendarDate, day?: CalendarDate): string {
  return withQuery('/calendar', { month: date.slice(0, 7), day });
}

interface DayProps {
  date: CalendarDate;
  today: CalendarDate;
  items: Coming[];
  isUnfolded: boolean;
}

function Day({ date, today, items, isUnfolded }: DayProps): VNode {
  const shown = isUnfolded || items.length <= MOST_A_DAY ? items : items.slice(0, MOST_A_DAY - 1);
  return (
    <li id={date} class={items.length > 0 ? undefined : 'free'} aria-current={date === today ? 'date' : undefined}>
      <time datetime={date}>
        <span class="weekday">{WEEKDAYS[weekday(date) - 1]} </span>
        {Number(date.slice(8))}
      </time>
      <div>
        {shown.map(({ billId, text, isDeadline, price }) => (
          <a class={isDeadline ? 'entry deadline' : 'entry'} href={billPath(billId)}>
            {text} {price && <span>{formatMoney(price)}</span>}
          </a>
        ))}
        {shown.length < items.length && (
          <a class="more" href={`${monthPath(date, date)}#${date}`}>
            {items.length - shown.length} more<span class="unseen"> on {formatDate(date)}</span>
          </a>
        )}
      </div>
    </li>
  );
}

export async function calendarPage(visit: Visit): Promise<View> {
  const { today } = visit.ledger;
  const [earliest, latest] = [firstOfMonth(today), addMonths(firstOfMonth(today), MONTHS_AHEAD)];
  const chosen = chosenMonth(visit);
  const first = chosen < earliest ? earliest : chosen > latest ? latest : chosen;
  const [previous, next] = [addMonths(first, -1), addMonths(first, 1)];
  const coming = await comingDays(visit, first, addDays(next, -1));
  const dates = Array.from({ length: daysBetween(first, next) }, (_, index) => addDays(first, index));
  const prices = [...coming.values()].flat().flatMap(({ price }) => price ?? []);
  const unfolded = parameterOf(visit, 'day');
  const actions = (
    <>
      {first > earliest && (
        <a class="button" rel="prev" href={monthPath(previous)}>
          ‹ {monthName(previous)}
        </a>
      )}
      {first < latest && (
        <a class="button" rel="next" href={monthPath(next)}>
          {monthName(next)} ›
        </a>
      )}
      <PressButton button={button('Subscribe', 'calendar')} />
    </>
  );
  const body = (
    <div class="card">
      <div class="weekdays" aria-hidden="true">
        {WEEKDAYS.map((name) => (
          <span>{name}</span>
        ))}
      </div>
      <ol class={`month from-${weekday(first)}`}>
        {dates.map((date) => (
          <Day date={date} today={today} items={coming.get(date) ?? []} isUnfolded={date === unfolded} />
        ))}
      </ol>
    </div>
  );
  const total = homeTotal(prices, await loadRates(visit.ledger));
  const due = `${first === earliest ? 'Still due' : 'Due'} in this month: ${totalText(total)}.`;
  const lead = [due, conversionText({ '': total })].filter(Boolean).join(' ');
  return { title: formatMonth(first), section: '/calendar', lead, actions, body };
}
