import type { Card } from '../../ports/card.js';
import { chunksOf } from '../../ledger/stored.js';
import { renderCard } from '../../surfaces/cli/render-card.js';
import { formatDate, type CalendarDate } from '../../values/dates.js';
import type { Happening, Onlooker } from './journal.js';
import type { Script } from './script.js';

type Print = (line: string) => void;

const WIDTH = 100;
const BUTTONS_A_ROW = 3;
const MARGIN = '    │ ';

/** Breaks at spaces. */
export function wrapped(text: string, width: number = WIDTH): string[] {
  return text.split('\n').flatMap((line) => {
    if (line.length <= width) return [line];
    const cut = line.lastIndexOf(' ', width);
    return cut <= 0 ? [line] : [line.slice(0, cut), ...wrapped(line.slice(cut + 1), width)];
  });
}

function quoted(text: string): string {
  return wrapped(text.trimEnd(), WIDTH - MARGIN.length)
    .map((line) => (MARGIN + line).trimEnd())
    .join('\n');
}

function withButtons(card: Card): string {
  const buttons = card.blocks.find((block) => block.type === 'buttons')?.buttons ?? [];
  const rows = chunksOf(buttons, BUTTONS_A_ROW).map((row) => row.map(({ label }) => `[${label}]`).join(' '));
  return [renderCard(card), ...rows].join('\n');
}

function sentenceOf(happening: Happening): string {
  switch (happening.kind) {
    case 'post':
      return `${happening.to ? `A direct message to ${happening.to}` : 'In the channel'}:`;
    case 'press':
      return `${happening.member} presses "${happening.label}".`;
    case 'mail':
      return `A mail leaves ${happening.mail.from.address} for ${happening.mail.to}:`;
  }
}

function subjectOf(happening: Happening): string {
  if (happening.kind === 'press') return happening.about;
  return happening.kind === 'post' ? happening.card.title : happening.mail.subject;
}

function inFull(happening: Happening): string {
  if (happening.kind === 'press') return happening.rule ? `${happening.rule}.` : '';
  return happening.kind === 'post'
    ? withButtons(happening.card)
    : `${happening.mail.subject}\n\n${happening.mail.text}`;
}

/**
 * Tells three threads of the year as they happen: the first rule and the first digest that shows one at work, the rise
 * that another member presses on first, and the vendor that ignores a cancellation.
 */
export function storyteller({ events, bills }: Script, print: Print): Onlooker {
  const routed = events.find((event) => event.kind === 'rise' && event.suggestedBy)?.vendor;
  const stubborn = bills.find(({ desk }) => desk === 'ignores')?.vendor;
  const told = new Set<string>();
  const isFirst = (occasion: string): boolean => told.size < told.add(occasion).size;
  let lastDay: CalendarDate | null = null;

  function tell(happening: Happening, today: CalendarDate, isInFull: boolean): void {
    if (today !== lastDay) print(`\n${formatDate(today)}`);
    lastDay = today;
    const body = isInFull ? inFull(happening) : '';
    const brief = body || happening.kind === 'press' ? '' : `\n${quoted(subjectOf(happening))}`;
    print(`  ${sentenceOf(happening)}${brief}${body ? `\n${quoted(body)}` : ''}`);
  }

  return (happening, today) => {
    const subject = subjectOf(happening);
    if (routed && subject.includes(routed)) {
      // A member's own copy of the card says the same again.
      const isNews = happening.kind === 'mail' ? isFirst('mail') : isFirst(`${happening.kind} ${subject}`);
      tell(happening, today, isNews);
    } else if (stubborn && subject.includes(stubborn)) tell(happening, today, false);
    else if (subject.includes('trial of') && happening.kind === 'post' && isFirst('trial'))
      tell(happening, today, true);
    else if (happening.kind === 'press' && isFirst('press')) tell(happening, today, true);
    else if (subject.includes('digest') && inFull(happening).includes('your rules did') && isFirst('digest'))
      tell(happening, today, true);
  };
}
