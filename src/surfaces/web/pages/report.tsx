import type { VNode } from 'preact';
import { conversionText, totalText } from '../../../cards/total-text.js';
import { button, countOf } from '../../../cards/blocks.js';
import { savingsAtHome, savingsByBill } from '../../../commands/reports/savings-by-bill.js';
import { quietnessByWeek, type Week } from '../../../reports/quietness.js';
import { savingsVisibleTo, type RecordedSaving } from '../../../reports/savings/savings.js';
import { formatDate } from '../../../values/dates.js';
import { formatTotal } from '../../../values/money.js';
import { Blocks, Panel } from '../parts/card.js';
import { Figures } from '../parts/figures.js';
import { Legend, percent, Plot, scaleTo } from '../parts/plot.js';
import type { View } from '../parts/view.js';
import type { Visit } from '../site.js';

const WEEKS = 53;
/** A young household's few weeks would otherwise be as wide as the chart. */
const LEAST_SLOTS = 12;
const BAR_SHARE = 0.7;

function QuietnessChart({ weeks }: { weeks: Week[] }): VNode {
  const scale = scaleTo(Math.max(...weeks.map(({ cards, silent }) => cards + silent)));
  const slots = Math.max(weeks.length, LEAST_SLOTS);
  const labels = [weeks[0], weeks[slots - 1]].flatMap((week, at) =>
    week ? [{ at, text: formatDate(week.weekOf) }] : [],
  );
  const bar = (series: string, index: number, from: number, to: number): VNode => (
    <rect
      class={series}
      x={percent((index + (1 - BAR_SHARE) / 2) / slots)}
      y={percent(scale.depthOf(to))}
      width={percent(BAR_SHARE / slots)}
      height={percent(scale.depthOf(from) - scale.depthOf(to))}
    />
  );
  const rows = weeks
    .toReversed()
    .map(({ weekOf, cards, silent }) => ({ cells: [formatDate(weekOf), `${cards}`, `${silent}`] }));
  return (
    <>
      <Plot description="Cards and things handled silently, by week. The figures follow." scale={scale} labels={labels}>
        {weeks.map(({ weekOf, cards, silent }, index) => (
          <g>
            <title>{`Week of ${formatDate(weekOf)}: ${countOf(cards, 'card')}, ${silent} silent`}</title>
            {bar('second', index, 0, cards)}
            {bar('main', index, cards, cards + silent)}
          </g>
        ))}
      </Plot>
      <Legend
        entries={[
          { series: 'second', text: 'Cards' },
          { series: 'main', text: 'Handled silently' },
        ]}
      />
      <details>
        <summary>The figures</summary>
        <Blocks card={{ blocks: [{ type: 'table', columns: ['Week of', 'Cards', 'Silent'], rows }] }} />
      </details>
    </>
  );
}

async function savingsTable({ ledger }: Visit, savings: RecordedSaving[]): Promise<VNode> {
  const rows = (await savingsByBill(ledger, savings)).map(({ billId, name, expected, verified }) => ({
    cells: [name, formatTotal(expected), formatTotal(verified)],
    button: button('Why?', 'why', { bill: billId }),
  }));
  if (rows.length === 0) return <p>None yet. They count once a cancellation is confirmed or a lower price agreed.</p>;
  return <Blocks card={{ blocks: [{ type: 'table', columns: ['Bill', 'Expected a year', 'Verified'], rows }] }} />;
}

/** The figures of the command `report`, which is not run here because it may write. The service keeps them current. */
export async function reportPage(visit: Visit): Promise<View> {
  const weeks = await quietnessByWeek(visit.ledger, visit.member, WEEKS);
  const savings = await savingsVisibleTo(visit.ledger, visit.member);
  const { expected, verified } = await savingsAtHome(visit.ledger, savings);
  const total = (field: 'cards' | 'silent'): string =>
    weeks.reduce((sum, week) => sum + week[field], 0).toLocaleString('en-US');
  const figures = {
    'Cards raised': total('cards'),
    'Handled silently': total('silent'),
    'Expected savings a year': totalText(expected),
    'Verified savings': totalText(verified),
  };
  const body = (
    <div class="stack">
      <Figures figures={figures} />
      <Panel title="How quiet it has been">
        <QuietnessChart weeks={weeks} />
      </Panel>
      <Panel title="Savings">
        {await savingsTable(visit, savings)}
        <p class="note">
          A saving is verified for each due date that a statement covers with no charge, or with the agreed one.{' '}
          {conversionText({ expected, verified })}
        </p>
      </Panel>
    </div>
  );
  return { title: 'Report', section: '/report', lead: `Over ${countOf(weeks.length, 'week')}.`, body };
}
