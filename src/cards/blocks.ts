import { groupThousands } from '../values/money.js';
import type { Block, Button, Card, CommandInput, Line, Span } from '../ports/card.js';

export function text(...line: Span[]): Block {
  return { type: 'text', line };
}

export function note(...line: Span[]): Block {
  return { type: 'note', line };
}

export function heading(title: string): Block {
  return { type: 'heading', text: title };
}

/** Leaves out the facts that are not known. */
export function facts(entries: Record<string, string | Line | null | undefined>): Block {
  const known = Object.entries(entries).flatMap(([label, value]) =>
    value ? [{ label, value: typeof value === 'string' ? [value] : value }] : [],
  );
  return { type: 'facts', facts: known };
}

export function button(
  label: string,
  command: string,
  input: CommandInput = {},
  more: Pick<Button, 'style' | 'opensForm'> = {},
): Button {
  return { label, press: { command, input }, ...more };
}

/** No block at all when there are no buttons. */
export function buttons(...all: (Button | false | null)[]): Block[] {
  const present = all.filter((each) => each !== false && each !== null);
  return present.length > 0 ? [{ type: 'buttons', buttons: present }] : [];
}

/** A title and a few plain sentences. */
export function plainCard(title: string, ...sentences: string[]): Card {
  return { title, blocks: sentences.map((sentence) => text(sentence)) };
}

export function plainText(line: Line): string {
  return line
    .map((span) => {
      if (typeof span === 'string') return span;
      if ('strong' in span) return span.strong;
      if ('mention' in span) return span.mention.name;
      return span.label === span.link ? span.link : `${span.label} (${span.link})`;
    })
    .join('');
}

/** "1 bill", "3 bills". */
export function countOf(count: number, noun: string): string {
  return `${groupThousands(String(count))} ${noun}${count === 1 ? '' : 's'}`;
}
