import type { VNode } from 'preact';
import type { TermSpan } from '../../../cards/bills/bill-parts.js';
import { daysBetween, formatDate, type CalendarDate } from '../../../values/dates.js';

/** The term as a bar: the stretch in which notice comes too late, each payment, and today. */
export function TermLine({ span, paid, today }: { span: TermSpan; paid: CalendarDate[]; today: CalendarDate }): VNode {
  const { start, lastDay, end, payments } = span;
  const share = (date: CalendarDate): number =>
    2 + (96 * Math.max(0, daysBetween(start, date))) / Math.max(1, daysBetween(start, end));
  const at = (date: CalendarDate): string => `${share(date).toFixed(1)}%`;
  const label = `The term, from ${formatDate(start)} to ${formatDate(end)}`;
  return (
    <figure class="term-line">
      <svg role="img" aria-label={label} width="100%" height="56">
        <rect class="term" x="2%" y="22" width="96%" height="14" rx="4" />
        {lastDay && (
          <rect
            class="too-late"
            x={at(lastDay)}
            y="22"
            width={`${(98 - share(lastDay)).toFixed(1)}%`}
            height="14"
            rx="4"
          />
        )}
        {paid
          .filter((date) => date >= start)
          .map((date) => (
            <circle class="paid" cx={at(date)} cy="47" r="4" />
          ))}
        {payments.map((date) => (
          <circle class="due" cx={at(date)} cy="47" r="4" />
        ))}
        <line class="today" x1={at(today)} x2={at(today)} y1="15" y2="38" />
        <text x={at(today)} y="11" text-anchor={share(today) > 90 ? 'end' : share(today) < 10 ? 'start' : 'middle'}>
          Today
        </text>
      </svg>
      <figcaption class="note">
        {label}. {lastDay && `In the darker part, after ${formatDate(lastDay)}, notice comes too late. `}Dots are
        payments.
      </figcaption>
    </figure>
  );
}
