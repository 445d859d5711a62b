import type { Block, Button, Card, Form, Line } from '../ports/card.js';
import { inLocale } from '../values/locale.js';

function localLine(line: Line, locale: string): Line {
  return line.map((span) => {
    if (typeof span === 'string') return inLocale(span, locale);
    return 'strong' in span ? { strong: inLocale(span.strong, locale) } : span;
  });
}

function localBlock(block: Block, locale: string): Block {
  const local = (words: string): string => inLocale(words, locale);
  const localButton = (button: Button): Button => ({ ...button, label: local(button.label) });
  switch (block.type) {
    case 'text':
    case 'note':
      return { ...block, line: localLine(block.line, locale) };
    case 'heading':
      return { ...block, text: local(block.text) };
    // Somebody else's words, or a mail just as it will leave.
    case 'quote':
      return block;
    case 'facts':
      return { ...block, facts: block.facts.map(({ label, value }) => ({ label, value: localLine(value, locale) })) };
    case 'table': {
      const rows = block.rows.map((row) => ({
        ...row,
        cells: row.cells.map(local),
        button: row.button && localButton(row.button),
      }));
      return { ...block, rows };
    }
    case 'buttons':
      return { ...block, buttons: block.buttons.map(localButton) };
  }
}

/** With money and dates as the household writes them. */
export function localCard(card: Card, locale: string | null): Card {
  if (!locale) return card;
  return {
    ...card,
    title: inLocale(card.title, locale),
    blocks: card.blocks.map((block) => localBlock(block, locale)),
  };
}

/** A field's value is sent back, so it stays as it is. */
export function localForm(form: Form, locale: string | null): Form {
  if (!locale) return form;
  const fields = form.fields.map((field) => ({
    ...field,
    options: field.options?.map(({ value, label }) => ({ value, label: inLocale(label, locale) })),
  }));
  return { ...form, fields, intro: form.intro && localLine(form.intro, locale) };
}
